package dev.geminitools.internal.plan;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.util.MimeTypeUtils;
import org.springframework.util.StringUtils;

import dev.geminitools.error.GeminiSchemaException;
import dev.geminitools.internal.support.ContentCache;
import dev.geminitools.output.OutputMode;
import dev.geminitools.schema.GeminiSchemaPostProcessor;

/**
 * Chooses the output mode of a request.
 */
public final class OutputPlanner {

	private static final int CACHED_SCHEMAS = 512;

	private final GeminiSchemaPostProcessor postProcessor;

	private final ContentCache<String, OutputSchema> schemas = new ContentCache<>(CACHED_SCHEMAS);

	public OutputPlanner(GeminiSchemaPostProcessor postProcessor) {
		this.postProcessor = postProcessor;
	}

	public OutputPlan plan(GoogleGenAiChatOptions options, @Nullable OutputRequest request, String userText,
			Combination combination) {
		try {
			if (asksForNativeOutput(options)) {
				return fromOptions(options, (request != null) ? request.format() : "");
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

	private OutputPlan fromOptions(GoogleGenAiChatOptions options, String instruction) {
		String json = options.getResponseSchema();
		if (!StringUtils.hasText(json)) {
			return new OutputPlan(OutputMode.NATIVE, schema("{}"), null, null, instruction);
		}
		OutputSchema schema = schema(json);
		// With text/x.enum the answer is a bare word, not JSON.
		String mimeType = options.getResponseMimeType();
		boolean answersInJson = mimeType == null || MimeTypeUtils.APPLICATION_JSON_VALUE.equals(mimeType);
		return new OutputPlan(OutputMode.NATIVE, answersInJson ? schema : null, schema.responseSchema(), null,
				instruction);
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
			case NATIVE -> new OutputPlan(mode, schema, schema.responseSchema(), null, format.otherInstructions());
			case TOOL -> new OutputPlan(mode, schema, null, schema.answerFunction(), format.otherInstructions());
			default -> OutputPlan.prompted(request.format());
		};
	}

	private OutputSchema schema(String json) {
		return this.schemas.get(json, json.length(), () -> new OutputSchema(json, this.postProcessor));
	}

}
