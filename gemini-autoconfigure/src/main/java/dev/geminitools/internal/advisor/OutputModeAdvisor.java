package dev.geminitools.internal.advisor;

import java.util.HashMap;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientAttributes;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.core.Ordered;

import dev.geminitools.internal.binding.AnswerType;
import dev.geminitools.internal.binding.Constraints;
import dev.geminitools.internal.options.GeminiOptions;
import dev.geminitools.internal.plan.OutputRequest;
import dev.geminitools.output.OutputMode;

/**
 * Hands the format of a typed answer to the model, which chooses how to ask for it, and
 * puts back the built-in tools that other advisors have dropped.
 */
public final class OutputModeAdvisor extends GeminiRequestAdvisor {

	public static final String OUTPUT_MODE = "gemini-tools.output-mode";

	// Last before the model, so that no other advisor replaces the options again.
	private static final int FALLBACK_ORDER = Ordered.LOWEST_PRECEDENCE - 1;

	private final OutputMode defaultMode;

	private final Constraints constraints;

	private final int order;

	public OutputModeAdvisor(OutputMode defaultMode, Constraints constraints) {
		this(defaultMode, constraints, FALLBACK_ORDER - 1);
	}

	private OutputModeAdvisor(OutputMode defaultMode, Constraints constraints, int order) {
		this.constraints = constraints;
		this.defaultMode = defaultMode;
		this.order = order;
	}

	// For a client that was not auto-configured. Behind a configured advisor it finds
	// nothing to do.
	public static OutputModeAdvisor fallback() {
		return new OutputModeAdvisor(OutputMode.PROMPTED, Constraints.STANDALONE, FALLBACK_ORDER);
	}

	@Override
	ChatClientRequest advise(ChatClientRequest request, GoogleGenAiChatOptions options) {
		GoogleGenAiChatOptions restored = RequestRestorer.restore(request, options);
		Map<String, @Nullable Object> context = new HashMap<>(request.context());
		OutputRequest output = outputOf(context);
		if (output != null) {
			context.remove(ChatClientAttributes.OUTPUT_FORMAT.getKey());
			restored = GeminiOptions.attach(restored, OutputRequest.class, output);
		}
		// Prompt.mutate() would copy every message.
		return new ChatClientRequest(new Prompt(request.prompt().getInstructions(), restored), context);
	}

	private @Nullable OutputRequest outputOf(Map<String, ? extends @Nullable Object> context) {
		boolean asksForNative = Boolean.TRUE
			.equals(context.get(ChatClientAttributes.STRUCTURED_OUTPUT_NATIVE.getKey()));
		boolean springAiSetsSchema = asksForNative
				&& context.get(ChatClientAttributes.STRUCTURED_OUTPUT_SCHEMA.getKey()) instanceof String schema
				&& !schema.isBlank();
		if (!(context.get(ChatClientAttributes.OUTPUT_FORMAT.getKey()) instanceof String format) || format.isBlank()) {
			return null;
		}
		AnswerType<?> type = AnswerType.ofFormat(format);
		if (springAiSetsSchema && type == null) {
			return null;
		}
		OutputMode mode = (context.get(OUTPUT_MODE) instanceof OutputMode chosen) ? chosen : this.defaultMode;
		return new OutputRequest(asksForNative ? OutputMode.NATIVE : mode, springAiSetsSchema ? "" : format, type,
				this.constraints);

	}

	@Override
	public String getName() {
		return "Gemini Output Mode Advisor";
	}

	@Override
	public int getOrder() {
		return this.order;
	}

}
