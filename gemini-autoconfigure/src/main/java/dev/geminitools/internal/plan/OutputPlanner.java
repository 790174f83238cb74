package dev.geminitools.internal.plan;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.util.MimeTypeUtils;
import org.springframework.util.StringUtils;

import dev.geminitools.error.GeminiSchemaException;
import dev.geminitools.internal.binding.AnswerType;
import dev.geminitools.internal.binding.FormatInstruction;
import dev.geminitools.internal.support.WeightedCache;
import dev.geminitools.output.OutputMode;
import dev.geminitools.schema.GeminiSchemaPostProcessor;

/**
 * Chooses the output mode of a request.
 */
public final class OutputPlanner {

	private static final int CACHED_CHARACTERS = 4_000_000;

	// An entry holds a compiled ValueCheck, which takes memory however short the schema
	// is.
	private static final int MIN_WEIGHT = CACHED_CHARACTERS / 512;

	private final GeminiSchemaPostProcessor postProcessor;

	private final WeightedCache<String, OutputSchema> schemas = new WeightedCache<>(CACHED_CHARACTERS,
			(json, schema) -> Math.max(json.length(), MIN_WEIGHT));

	public OutputPlanner(GeminiSchemaPostProcessor postProcessor) {
		this.postProcessor = postProcessor;
	}

	public OutputPlan plan(GoogleGenAiChatOptions options, @Nullable OutputRequest request, String userText,
			Combination combination) {
		OutputTargets targets = new OutputTargets(options, request);
		try {
			OutputPlan plan = asksForNativeOutput(options) ? fromOptions(options, request, targets)
					: (request != null) ? fromRequest(request, targets, combination) : fromUserText(userText, targets);
			AnswerType type = (plan.schema() != null) ? plan.target().type() : null;
			targets.rules().requireFor(type);
			if (type != null) {
				type.requireBindable();
			}
			return plan;
		}
		catch (GeminiSchemaException ex) {
			throw ex.ofOutput();
		}
	}

	public static boolean asksForNativeOutput(GoogleGenAiChatOptions options) {
		return StringUtils.hasText(options.getResponseSchema())
				|| MimeTypeUtils.APPLICATION_JSON_VALUE.equals(options.getResponseMimeType());
	}

	private OutputPlan fromOptions(GoogleGenAiChatOptions options, @Nullable OutputRequest request,
			OutputTargets targets) {
		String instruction = (request != null) ? request.format() : "";
		String json = options.getResponseSchema();

		if (!StringUtils.hasText(json)) {
			return new OutputPlan(OutputMode.NATIVE, schema("{}"), null, null, instruction, targets.ofOtherSchema(),
					false);
		}
		OutputTarget target = targets.of(json);
		OutputSchema schema = schema(schemaOf(target, json));
		// With text/x.enum the answer is a bare word, not JSON.
		String mimeType = options.getResponseMimeType();
		boolean answersInJson = mimeType == null || MimeTypeUtils.APPLICATION_JSON_VALUE.equals(mimeType);
		return new OutputPlan(OutputMode.NATIVE, answersInJson ? schema : null, schema.responseSchema(), null,
				target.withOwnSchema(instruction), target, false);
	}

	private OutputPlan fromRequest(OutputRequest request, OutputTargets targets, Combination combination) {
		FormatInstruction found = FormatInstruction.in(request.format());
		if (found == null) {
			return OutputPlan.prompted(null, request.format(), targets.ofOtherSchema(), false);
		}
		OutputTarget target = targets.of(found.schema());
		String json = schemaOf(target, found.schema());
		OutputMode mode = request.mode();
		if (mode == OutputMode.AUTO) {
			mode = schema(json).holdsMap() ? OutputMode.PROMPTED : combination.bestMode();
		}
		return switch (mode) {
			case NATIVE -> new OutputPlan(mode, schema(json), schema(json).responseSchema(), null, found.otherText(),
					target, false);
			case TOOL -> new OutputPlan(mode, schema(json), null, schema(json).answerFunction(), found.otherText(),
					target, false);
			default -> OutputPlan.prompted(schemaIfJson(json), target.withOwnSchema(request.format()), target, false);
		};
	}

	// On a ChatClient without OutputModeAdvisor, Spring AI has already added the format
	// instruction to the user's text, so the schema is read from there.
	private OutputPlan fromUserText(String text, OutputTargets targets) {
		FormatInstruction found = FormatInstruction.in(text);
		if (found == null) {
			return OutputPlan.TEXT;
		}
		OutputTarget target = targets.of(found.schema());
		return OutputPlan.prompted(schemaIfJson(found.schema()), "", target,
				target.type() == null && !found.after().isBlank());
	}

	private static String schemaOf(OutputTarget target, String shown) {
		return (target.ownsSchema() && target.type() != null) ? target.type().schema() : shown;
	}

	// Null for text that is no usable schema. That is no error, because in a prompt a
	// sketch of the answer serves the model as well.
	private @Nullable OutputSchema schemaIfJson(String json) {
		try {
			return schema(json);
		}
		catch (GeminiSchemaException ex) {
			return null;
		}
	}

	private OutputSchema schema(String json) {
		return this.schemas.get(json, () -> new OutputSchema(json, this.postProcessor));
	}

}
