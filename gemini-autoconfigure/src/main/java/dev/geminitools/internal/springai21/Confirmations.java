package dev.geminitools.internal.springai21;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.model.tool.ToolCallConfirmationPolicy;
import org.springframework.ai.model.tool.ToolCallConfirmationRequiredException;
import org.springframework.ai.model.tool.ToolCallDecisions;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.beans.factory.BeanFactory;

import dev.geminitools.internal.support.ConfirmationRules;

/**
 * Spring AI's confirmation of tool calls.
 */
public final class Confirmations {

	private Confirmations() {
	}

	public static ConfirmationRules ofMetadata() {
		return rules(true, List.of(), List.of());
	}

	// The rules that Spring AI's auto-configuration gives to its own manager bean only.
	public static ConfirmationRules of(boolean byMetadata, List<String> tools, BeanFactory beans) {
		return rules(byMetadata, tools,
				beans.getBeanProvider(ToolCallConfirmationPolicy.class).orderedStream().toList());
	}

	private static ConfirmationRules rules(boolean byMetadata, List<String> tools,
			List<ToolCallConfirmationPolicy> policies) {
		return (call, metadata) -> {
			if (tools.contains(call.name())) {
				return ConfirmationRules.Wait.BY_APPLICATION;
			}
			if (byMetadata && metadata != null && metadata.requiresConfirmation()) {
				return ConfirmationRules.Wait.BY_METADATA;
			}
			return policies.stream().anyMatch((policy) -> policy.requiresConfirmation(call, metadata))
					? ConfirmationRules.Wait.BY_APPLICATION : ConfirmationRules.Wait.NO;
		};
	}

	public static List<String> keysOf(AssistantMessage message) {
		return ToolCallDecisions.toolCallKeys(message);
	}

	// The geminiOutline attribute marks a message from a release that did not store
	// paused turns.
	public static boolean hasOutline(AssistantMessage message) {
		return message.getParts().stream().anyMatch((part) -> part.attributes().containsKey("geminiOutline"));
	}

	// The exception with which a manager pauses a turn.
	public static RuntimeException pause(List<String> keys) {
		return new ToolCallConfirmationRequiredException(keys);
	}

	// The keys of the calls that a pause waits for. Empty for any other exception.
	public static List<String> waitingIn(Throwable failure) {
		return (failure instanceof ToolCallConfirmationRequiredException pause) ? pause.getToolCallIds() : List.of();
	}

	public static ChatResponse markAsPaused(ChatResponse response, List<String> keys) {
		return ChatResponse.builder()
			.from(response)
			.metadata(ToolCallDecisions.AWAITING_DECISION_METADATA_KEY, keys)
			.build();
	}

	public static boolean isPaused(@Nullable ChatResponse response) {
		return ToolCallDecisions.isAwaitingDecision(response);
	}

	// Overrides requiresConfirmation(). When the supplier gives null, the tool's own
	// metadata decides.
	public static ToolMetadata overriding(ToolMetadata metadata, Supplier<@Nullable Boolean> requiresConfirmation) {
		return new ToolMetadata() {

			@Override
			public boolean returnDirect() {
				return metadata.returnDirect();
			}

			@Override
			public boolean requiresConfirmation() {
				return Objects.requireNonNullElseGet(requiresConfirmation.get(), metadata::requiresConfirmation);
			}

		};
	}

}
