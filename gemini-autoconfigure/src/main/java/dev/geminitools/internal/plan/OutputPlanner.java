package dev.geminitools.internal.plan;

import java.util.List;
import java.util.function.Function;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.util.MimeTypeUtils;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiSchemaException;
import dev.geminitools.internal.support.WeightedCache;
import dev.geminitools.output.OutputMode;
import dev.geminitools.schema.GeminiSchemaPostProcessor;

/**
 * Chooses the output mode of a request.
 */
public final class OutputPlanner {

	private static final int CACHED_CHARACTERS = 4_000_000;

	// However short its schema, an entry holds a compiled check.
	private static final int MIN_WEIGHT = CACHED_CHARACTERS / 512;

	private final GeminiSchemaPostProcessor postProcessor;

	private final WeightedCache<String, OutputSchema> schemas = new WeightedCache<>(CACHED_CHARACTERS,
			(json, schema) -> Math.max(json.length(), MIN_WEIGHT));

	public OutputPlanner(GeminiSchemaPostProcessor postProcessor) {
		this.postProcessor = postProcessor;
	}

	public OutputPlan plan(GoogleGenAiChatOptions options, @Nullable OutputRequest request, String userText,
			Combination combination) {
		try {
			if (asksForNativeOutput(options)) {
				return fromOptions(options, request);
			}
			if (request != null) {
				return fromRequest(request, combination);
			}
			return OutputRequest.isPromptedIn(userText) ? OutputPlan.prompted("") : OutputPlan.TEXT;
		}
		catch (GeminiSchemaException ex) {
			throw ex.ofOutput();
		}
	}

	public static boolean asksForNativeOutput(GoogleGenAiChatOptions options) {
		return StringUtils.hasText(options.getResponseSchema())
				|| MimeTypeUtils.APPLICATION_JSON_VALUE.equals(options.getResponseMimeType());
	}

	private OutputPlan fromOptions(GoogleGenAiChatOptions options, @Nullable OutputRequest request) {
		String instruction = (request != null) ? request.format() : "";
		String json = options.getResponseSchema();
		if (!StringUtils.hasText(json)) {
			return new OutputPlan(OutputMode.NATIVE, schema("{}"), null, null, instruction, OutputPlan.UNBOUND);
		}
		OutputSchema schema = schema(json);
		// With text/x.enum the answer is a bare word, not JSON.
		String mimeType = options.getResponseMimeType();
		boolean answersInJson = mimeType == null || MimeTypeUtils.APPLICATION_JSON_VALUE.equals(mimeType);
		Function<JsonNode, List<String>> binding = OutputPlan.UNBOUND;
		// The application's own schema may mean to allow more than the type does.
		if (request != null && request.type() != null && json.equals(request.type().getJsonSchema())) {
			binding = request::bindingViolations;
		}
		return new OutputPlan(OutputMode.NATIVE, answersInJson ? schema : null, schema.responseSchema(), null,
				instruction, binding);
	}

	private OutputPlan fromRequest(OutputRequest request, Combination combination) {
		OutputRequest.Format format = (request.mode() != OutputMode.PROMPTED) ? request.parse() : null;
		if (format == null) {
			return OutputPlan.prompted(request.format());
		}
		OutputSchema schema = schema(format.schema());
		OutputMode mode = request.mode();
		if (mode == OutputMode.AUTO) {
			mode = schema.holdsMap() ? OutputMode.PROMPTED : combination.bestMode();
		}
		return switch (mode) {
			case NATIVE -> new OutputPlan(mode, schema, schema.responseSchema(), null, format.otherInstructions(),
					request::bindingViolations);
			case TOOL -> new OutputPlan(mode, schema, null, schema.answerFunction(), format.otherInstructions(),
					request::bindingViolations);
			default -> OutputPlan.prompted(request.format());
		};
	}

	private OutputSchema schema(String json) {
		return this.schemas.get(json, () -> new OutputSchema(json, this.postProcessor));
	}

}
