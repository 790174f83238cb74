package dev.geminitools.internal.advisor;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientAttributes;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.core.Ordered;

import dev.geminitools.internal.binding.AnswerConverter;
import dev.geminitools.internal.binding.FormatInstruction;
import dev.geminitools.internal.binding.JavaTypes;
import dev.geminitools.internal.loop.StateKeepingAdvisor;
import dev.geminitools.internal.options.GeminiOptions;
import dev.geminitools.internal.plan.OutputRequest;
import dev.geminitools.internal.plan.OutputRules;
import dev.geminitools.output.OutputMode;

/**
 * Hands the format of a typed answer to the model, which chooses how to ask for it. As
 * the last advisor, it also gives fresh options the request's state.
 */
public final class OutputModeAdvisor extends GeminiRequestAdvisor {

	public static final String OUTPUT_MODE = "gemini-tools.output-mode";

	public static final String PARTIAL_ANSWERS = "gemini-tools.partial-answers";

	// Holds the AnswerConverter for the format that GeminiAdvisorParams.outputFormat(..)
	// has set.
	public static final String FORMAT_CONVERTER = "gemini-tools.format-converter";

	// Holds the AnswerConverter of entity(..) in an AtomicReference, because a request's
	// parameters are fixed before entity(..) is called.
	static final String ENTITY_CONVERTER = "gemini-tools.entity-converter";

	// Last before the model, so that no other advisor replaces the options again.
	private static final int FALLBACK_ORDER = Ordered.LOWEST_PRECEDENCE - 1;

	private final OutputMode defaultMode;

	private final @Nullable JavaTypes types;

	private final int order;

	public OutputModeAdvisor(OutputMode defaultMode, JavaTypes types) {
		this(defaultMode, types, FALLBACK_ORDER - 1);
	}

	private OutputModeAdvisor(OutputMode defaultMode, @Nullable JavaTypes types, int order) {
		this.types = types;
		this.defaultMode = defaultMode;
		this.order = order;
	}

	// For a client that was not auto-configured. On an auto-configured one, the
	// configured advisor runs first and takes the format, so this one finds none.
	public static OutputModeAdvisor fallback() {
		return new OutputModeAdvisor(OutputMode.PROMPTED, null, FALLBACK_ORDER);
	}

	@Override
	ChatClientRequest advise(ChatClientRequest request, GoogleGenAiChatOptions options) {
		GoogleGenAiChatOptions restored = StateKeepingAdvisor.withState(request, options);
		Map<String, @Nullable Object> context = new HashMap<>(request.context());
		OutputRequest output = outputOf(context);
		if (output != null) {
			context.remove(ChatClientAttributes.OUTPUT_FORMAT.getKey());
			restored = GeminiOptions.attach(restored, OutputRequest.class, output);
		}
		if (context.get(AnswerRuleAdvisor.RULES) instanceof OutputRules rules) {
			restored = GeminiOptions.attach(restored, OutputRules.class, rules);
		}
		// Prompt.mutate() would copy every message.
		return new ChatClientRequest(new Prompt(request.prompt().getInstructions(), restored), new HashMap<>(context));
	}

	private @Nullable OutputRequest outputOf(Map<String, ? extends @Nullable Object> context) {
		if (!(context.get(ChatClientAttributes.OUTPUT_FORMAT.getKey()) instanceof String format) || format.isBlank()) {
			return null;
		}
		boolean asksForNative = Boolean.TRUE
			.equals(context.get(ChatClientAttributes.STRUCTURED_OUTPUT_NATIVE.getKey()));
		boolean springAiSetsSchema = asksForNative
				&& context.get(ChatClientAttributes.STRUCTURED_OUTPUT_SCHEMA.getKey()) instanceof String schema
				&& !schema.isBlank();
		AnswerConverter<?> converter = writerOf(format, context);
		if (springAiSetsSchema && converter == null) {
			return null;
		}
		OutputMode mode = (context.get(OUTPUT_MODE) instanceof OutputMode chosen) ? chosen : this.defaultMode;
		return new OutputRequest(asksForNative ? OutputMode.NATIVE : mode, springAiSetsSchema ? "" : format, converter,
				this.types);
	}

	private static @Nullable AnswerConverter<?> writerOf(String format,
			Map<String, ? extends @Nullable Object> context) {
		FormatInstruction found = FormatInstruction.in(format);
		Object ofEntity = (context.get(ENTITY_CONVERTER) instanceof AtomicReference<?> slot) ? slot.get() : null;
		for (Object candidate : Arrays.asList(ofEntity, context.get(FORMAT_CONVERTER), AnswerConverter.lastAsked())) {
			if (found != null && candidate instanceof AnswerConverter<?> converter
					&& converter.hasShown(found.schema())) {
				return converter;
			}
		}
		return null;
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
