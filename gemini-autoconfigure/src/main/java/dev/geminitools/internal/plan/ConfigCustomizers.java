package dev.geminitools.internal.plan;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

import com.google.genai.types.GenerateContentConfig;
import org.springframework.ai.chat.prompt.ChatOptions;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.options.GeminiOptions;
import dev.geminitools.internal.support.Json;

/**
 * The application's changes to the SDK's options, in the order in which they apply.
 */
public record ConfigCustomizers(List<Consumer<GenerateContentConfig.Builder>> all) {

	public static final ConfigCustomizers NONE = new ConfigCustomizers(List.of());

	private static final String ANSWER = "Use entity(..), or responseMimeType and responseSchema in Spring AI's options.";

	private static final String CHOICE = "Use toolChoice and includeServerSideToolInvocations in Spring AI's options.";

	private static final String LOOP = "Spring AI runs tools, and the starter continues long answers.";

	// The parts of an HTTP request that RequestPlan decides and a customizer must not
	// set, by JSON pointer, each with what the application can use instead.
	private static final Map<String, String> OWNED = Map.ofEntries(
			Map.entry("/tools", "Pass tools to tools(..); BuiltinTools.fromJson(..) makes any built-in one."),
			Map.entry("/toolConfig/functionCallingConfig", CHOICE),
			Map.entry("/toolConfig/includeServerSideToolInvocations", CHOICE), Map.entry("/responseSchema", ANSWER),
			Map.entry("/responseJsonSchema", ANSWER), Map.entry("/responseMimeType", ANSWER),
			Map.entry("/systemInstruction", "Use a system message."), Map.entry("/contents", "Use messages."),
			Map.entry("/cachedContent", "Use cachedContentName and useCachedContent in Spring AI's options."),
			Map.entry("/automaticFunctionCalling", LOOP), Map.entry("/automaticContinuation", LOOP),
			Map.entry("/continuationToken", LOOP), Map.entry("/httpOptions/retryOptions", "Use spring.ai.retry."));

	private static final List<String> PLACES = List.of("", "/httpOptions/extraBody",
			"/httpOptions/extraBody/generationConfig");

	public static ConfigCustomizers in(ChatOptions options) {
		return Objects.requireNonNullElse(GeminiOptions.attachment(options, ConfigCustomizers.class), NONE);
	}

	public ConfigCustomizers and(ConfigCustomizers later) {
		return later.all.isEmpty() ? this
				: new ConfigCustomizers(Stream.concat(this.all.stream(), later.all.stream()).toList());
	}

	GenerateContentConfig applyTo(GenerateContentConfig config) {
		if (this.all.isEmpty()) {
			return config;
		}
		GenerateContentConfig.Builder builder = config.toBuilder().clearTools().clearToolConfig();
		JsonNode before = Json.MAPPER.readTree(builder.build().toJson());
		this.all.forEach((customizer) -> customizer.accept(builder));
		GenerateContentConfig customized = builder.build();
		JsonNode after = Json.MAPPER.readTree(customized.toJson());
		OWNED.forEach((field, remedy) -> {
			if (PLACES.stream().anyMatch((place) -> !after.at(place + field).equals(before.at(place + field)))) {
				throw new GeminiRequestException("A GeminiConfigCustomizer has changed "
						+ field.substring(1).replace('/', '.') + ", which the starter decides. " + remedy);
			}
		});
		return customized;
	}

}
