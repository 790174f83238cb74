package dev.geminitools.samples.live;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One request to send to both servers.
 *
 * @param name what it tries
 * @param model the model that it goes to
 * @param body the request's JSON
 * @param expectedArguments the call that its prompt dictates, if any
 */
record Probe(String name, String model, String body, @Nullable JsonNode expectedArguments) {
}
