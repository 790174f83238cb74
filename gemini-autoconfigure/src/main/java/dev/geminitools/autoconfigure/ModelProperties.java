package dev.geminitools.autoconfigure;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

import org.jspecify.annotations.Nullable;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.ModelOverride;

/**
 * One entry of {@code gemini-tools.models}. A flag that is not set keeps its value.
 *
 * @since 0.1.0
 */
public class ModelProperties {

	/**
	 * Name of a model, in which * stands for any text.
	 */
	private @Nullable String match;

	private final Map<Capability, Boolean> flags = new EnumMap<>(Capability.class);

	public @Nullable String getMatch() {
		return this.match;
	}

	public void setMatch(@Nullable String match) {
		this.match = match;
	}

	public @Nullable Boolean getFunctionTools() {
		return this.flags.get(Capability.FUNCTION_TOOLS);
	}

	public void setFunctionTools(@Nullable Boolean value) {
		set(Capability.FUNCTION_TOOLS, value);
	}

	public @Nullable Boolean getNativeOutput() {
		return this.flags.get(Capability.NATIVE_OUTPUT);
	}

	public void setNativeOutput(@Nullable Boolean value) {
		set(Capability.NATIVE_OUTPUT, value);
	}

	public @Nullable Boolean getNativeOutputWithFunctionTools() {
		return this.flags.get(Capability.NATIVE_OUTPUT_WITH_FUNCTION_TOOLS);
	}

	public void setNativeOutputWithFunctionTools(@Nullable Boolean value) {
		set(Capability.NATIVE_OUTPUT_WITH_FUNCTION_TOOLS, value);
	}

	public @Nullable Boolean getNativeOutputWithBuiltinTools() {
		return this.flags.get(Capability.NATIVE_OUTPUT_WITH_BUILTIN_TOOLS);
	}

	public void setNativeOutputWithBuiltinTools(@Nullable Boolean value) {
		set(Capability.NATIVE_OUTPUT_WITH_BUILTIN_TOOLS, value);
	}

	public @Nullable Boolean getFunctionToolsWithBuiltinTools() {
		return this.flags.get(Capability.FUNCTION_TOOLS_WITH_BUILTIN_TOOLS);
	}

	public void setFunctionToolsWithBuiltinTools(@Nullable Boolean value) {
		set(Capability.FUNCTION_TOOLS_WITH_BUILTIN_TOOLS, value);
	}

	public @Nullable Boolean getOutputToolWithBuiltinTools() {
		return this.flags.get(Capability.OUTPUT_TOOL_WITH_BUILTIN_TOOLS);
	}

	public void setOutputToolWithBuiltinTools(@Nullable Boolean value) {
		set(Capability.OUTPUT_TOOL_WITH_BUILTIN_TOOLS, value);
	}

	public @Nullable Boolean getAllBuiltinToolsTogether() {
		return this.flags.get(Capability.ALL_BUILTIN_TOOLS_TOGETHER);
	}

	public void setAllBuiltinToolsTogether(@Nullable Boolean value) {
		set(Capability.ALL_BUILTIN_TOOLS_TOGETHER, value);
	}

	public @Nullable Boolean getServerSideToolInvocations() {
		return this.flags.get(Capability.SERVER_SIDE_TOOL_INVOCATIONS);
	}

	public void setServerSideToolInvocations(@Nullable Boolean value) {
		set(Capability.SERVER_SIDE_TOOL_INVOCATIONS, value);
	}

	public @Nullable Boolean getRequiresThoughtSignatures() {
		return this.flags.get(Capability.REQUIRES_THOUGHT_SIGNATURES);
	}

	public void setRequiresThoughtSignatures(@Nullable Boolean value) {
		set(Capability.REQUIRES_THOUGHT_SIGNATURES, value);
	}

	public @Nullable Boolean getRequiresFinalUserTurn() {
		return this.flags.get(Capability.REQUIRES_FINAL_USER_TURN);
	}

	public void setRequiresFinalUserTurn(@Nullable Boolean value) {
		set(Capability.REQUIRES_FINAL_USER_TURN, value);
	}

	public @Nullable Boolean getMediaInFunctionResponses() {
		return this.flags.get(Capability.MEDIA_IN_FUNCTION_RESPONSES);
	}

	public void setMediaInFunctionResponses(@Nullable Boolean value) {
		set(Capability.MEDIA_IN_FUNCTION_RESPONSES, value);
	}

	public @Nullable Boolean getDefaultSampling() {
		return this.flags.get(Capability.DEFAULT_SAMPLING);
	}

	public void setDefaultSampling(@Nullable Boolean value) {
		set(Capability.DEFAULT_SAMPLING, value);
	}

	public @Nullable Boolean getLongRequests() {
		return this.flags.get(Capability.LONG_REQUESTS);
	}

	public void setLongRequests(@Nullable Boolean value) {
		set(Capability.LONG_REQUESTS, value);
	}

	public @Nullable Boolean getBoundsInSchemas() {
		return this.flags.get(Capability.BOUNDS_IN_SCHEMAS);
	}

	public void setBoundsInSchemas(@Nullable Boolean value) {
		set(Capability.BOUNDS_IN_SCHEMAS, value);
	}

	public @Nullable Boolean getThinkingLevels() {
		return this.flags.get(Capability.THINKING_LEVELS);
	}

	public void setThinkingLevels(@Nullable Boolean value) {
		set(Capability.THINKING_LEVELS, value);
	}

	public @Nullable Boolean getThinkingLevelMinimal() {
		return this.flags.get(Capability.THINKING_LEVEL_MINIMAL);
	}

	public void setThinkingLevelMinimal(@Nullable Boolean value) {
		set(Capability.THINKING_LEVEL_MINIMAL, value);
	}

	public @Nullable Boolean getThinkingLevelXhigh() {
		return this.flags.get(Capability.THINKING_LEVEL_XHIGH);
	}

	public void setThinkingLevelXhigh(@Nullable Boolean value) {
		set(Capability.THINKING_LEVEL_XHIGH, value);
	}

	private void set(Capability flag, @Nullable Boolean value) {
		this.flags.compute(flag, (key, earlier) -> value);
	}

	ModelOverride toOverride() {
		return new ModelOverride(Objects.requireNonNullElse(this.match, ""), this.flags);
	}

}
