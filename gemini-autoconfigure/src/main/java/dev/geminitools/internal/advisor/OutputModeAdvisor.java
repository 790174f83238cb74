package dev.geminitools.internal.advisor;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientAttributes;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.core.Ordered;

import dev.geminitools.internal.binding.AnswerType;
import dev.geminitools.internal.binding.Constraints;
import dev.geminitools.internal.plan.OutputRequest;
import dev.geminitools.output.OutputMode;

/**
 * Hands the format of a typed answer to the model, which chooses how to ask for it.
 */
public final class OutputModeAdvisor extends GeminiRequestAdvisor {

	public static final String OUTPUT_MODE = "gemini-tools.output-mode";

	// Last before the model, so that no other advisor meets the marker among the tools.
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
		Map<String, @Nullable Object> context = request.context();
		boolean asksForNative = Boolean.TRUE
			.equals(context.get(ChatClientAttributes.STRUCTURED_OUTPUT_NATIVE.getKey()));
		boolean springAiSetsSchema = asksForNative
				&& context.get(ChatClientAttributes.STRUCTURED_OUTPUT_SCHEMA.getKey()) instanceof String schema
				&& !schema.isBlank();
		if (!(context.get(ChatClientAttributes.OUTPUT_FORMAT.getKey()) instanceof String format) || format.isBlank()) {
			return request;
		}
		AnswerType<?> type = AnswerType.ofFormat(format);
		if (springAiSetsSchema && type == null) {
			return request;
		}
		OutputMode mode = (context.get(OUTPUT_MODE) instanceof OutputMode chosen) ? chosen : this.defaultMode;
		Map<String, @Nullable Object> withoutFormat = new HashMap<>(context);
		withoutFormat.remove(ChatClientAttributes.OUTPUT_FORMAT.getKey());
		OutputRequest output = new OutputRequest(asksForNative ? OutputMode.NATIVE : mode,
				springAiSetsSchema ? "" : format, type, this.constraints);
		return withTools(request, options, List.of(output), withoutFormat);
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
