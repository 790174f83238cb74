package dev.geminitools.internal.transport;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import com.google.genai.types.GenerateContentResponse;

/**
 * Writes the SDK's types back to JSON. Their own {@code toJson()} drops null arguments.
 */
final class SdkJson {

	private static final ObjectMapper MAPPER = new ObjectMapper()
		.registerModules(new Jdk8Module(), new JavaTimeModule())
		.disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
		.setDefaultPropertyInclusion(
				JsonInclude.Value.construct(JsonInclude.Include.NON_ABSENT, JsonInclude.Include.ALWAYS));

	private SdkJson() {
	}

	static String write(GenerateContentResponse chunk) throws JsonProcessingException {
		return MAPPER.writeValueAsString(chunk);
	}

}
