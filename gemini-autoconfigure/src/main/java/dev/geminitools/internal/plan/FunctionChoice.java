package dev.geminitools.internal.plan;

import java.util.ArrayList;
import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions.ToolChoice;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.declaration.Toolset;

/**
 * A request's {@code functionCallingConfig}.
 *
 * @param mode the calling mode, or {@code null} to leave it to Gemini
 * @param allowed the wire names that may be called; empty for all
 */
public record FunctionChoice(ToolChoice.@Nullable Mode mode, List<String> allowed) {

	static final FunctionChoice UNSET = new FunctionChoice(null, List.of());

	static final FunctionChoice NONE = new FunctionChoice(ToolChoice.Mode.NONE, List.of());

	static FunctionChoice of(@Nullable ToolChoice choice, Toolset toolset, boolean firstRound) {
		// ANY holds for a turn's first round only. If every round had to call a tool, the
		// turn could never end.
		boolean spent = choice != null && choice.mode() == ToolChoice.Mode.ANY && !firstRound;
		ToolDeclaration answer = toolset.answerFunction();
		if (choice == null || spent) {
			return (answer != null) ? new FunctionChoice(ToolChoice.Mode.ANY, List.of()) : UNSET;
		}
		if (toolset.functions().isEmpty()) {
			if (choice.mode() == ToolChoice.Mode.ANY) {
				throw new GeminiRequestException(
						"The tool choice ANY forces a call, but the request offers no function tool. Offer one, or remove the tool choice.");
			}
			// Gemini refuses a mode without declarations.
			return UNSET;
		}
		if (choice.mode() == ToolChoice.Mode.NONE && answer != null) {
			return new FunctionChoice(ToolChoice.Mode.ANY, List.of(answer.wireName()));
		}
		List<String> allowed = wireNames(choice, toolset);
		if (answer != null && choice.mode() == ToolChoice.Mode.VALIDATED && !allowed.isEmpty()) {
			allowed.add(answer.wireName());
		}
		if (answer != null && choice.mode() == ToolChoice.Mode.ANY && allowed.isEmpty()) {
			// The application's ANY asks for one of its own tools, so the answer function
			// is left out.
			toolset.functions()
				.stream()
				.filter((function) -> !function.equals(answer))
				.forEach((function) -> allowed.add(function.wireName()));
		}
		return new FunctionChoice(choice.mode(), allowed);
	}

	private static List<String> wireNames(ToolChoice choice, Toolset toolset) {
		List<String> wireNames = new ArrayList<>();
		if (choice.allowedFunctionNames() != null
				&& (choice.mode() == ToolChoice.Mode.ANY || choice.mode() == ToolChoice.Mode.VALIDATED)) {
			for (String name : choice.allowedFunctionNames()) {
				ToolDeclaration declaration = toolset.named(name);
				if (declaration == null) {
					throw new GeminiRequestException(
							"The tool choice allows '" + name + "', which the request does not offer. It offers "
									+ toolset.functions().stream().map(ToolDeclaration::name).toList() + ".");
				}
				wireNames.add(declaration.wireName());
			}
		}
		return wireNames;
	}

	boolean isForced() {
		return this.mode == ToolChoice.Mode.ANY;
	}

	public boolean allows(ToolDeclaration function) {
		return this.mode != ToolChoice.Mode.NONE
				&& (this.allowed.isEmpty() || this.allowed.contains(function.wireName()));
	}

	void writeTo(ObjectNode toolConfig, boolean serverSideInvocations) {
		// Gemini refuses AUTO beside includeServerSideToolInvocations. Sending no mode
		// has the same effect as AUTO.
		if (this.mode == null || (this.mode == ToolChoice.Mode.AUTO && serverSideInvocations)) {
			return;
		}
		ObjectNode config = toolConfig.putObject("functionCallingConfig").put("mode", this.mode.name());
		if (!this.allowed.isEmpty()) {
			this.allowed.forEach(config.putArray("allowedFunctionNames")::add);
		}
	}

}
