package dev.geminitools.samples.live;

import java.util.Map;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One request to send to both servers.
 *
 * @param name what it tries
 * @param model the model that it goes to
 * @param body the request's JSON
 * @param expectedArguments the call that its prompt dictates, if any
 * @param headers what is sent beside the body
 */
record Probe(String name, String model, String body, @Nullable JsonNode expectedArguments,
		Map<String, String> headers) {

	Probe(String name, String model, String body, @Nullable JsonNode expectedArguments) {
		this(name, model, body, expectedArguments, Map.of());
	}
}
