package dev.geminitools.chat;

import java.util.ArrayList;
import java.util.List;

import com.fasterxml.jackson.annotation.JsonValue;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.wire.ModelReply;

/**
 * A round's accepted reply, as the response's metadata holds it. Whoever logs or stores
 * that metadata gets only the reply's id.
 */
final class RawReply {

	static final String METADATA_KEY = "geminiReply";

	private final ModelReply reply;

	private final int candidate;

	// The candidate argument is the index of the candidate that became the response's
	// first generation.
	RawReply(ModelReply reply, int candidate) {
		this.reply = reply;
		this.candidate = candidate;
	}

	JsonNode toJson() {
		return this.reply.toJson();
	}

	JsonNode candidate() {
		long before = this.reply.candidates().stream().filter((other) -> other.index < this.candidate).count();
		return toJson().path("candidates").path((int) before);
	}

	List<GeminiResponse.Token> tokens() {
		JsonNode result = candidate().path("logprobsResult");
		List<GeminiResponse.Token> tokens = new ArrayList<>();
		for (JsonNode chosen : result.path("chosenCandidates")) {
			JsonNode top = result.path("topCandidates").path(tokens.size()).path("candidates");
			tokens.add(token(chosen, top.valueStream().map((other) -> token(other, List.of())).toList()));
		}
		return List.copyOf(tokens);
	}

	// Gemini leaves out a field whose value is zero, so an absent field is read as 0.
	private static GeminiResponse.Token token(JsonNode token, List<GeminiResponse.Token> likeliest) {
		return new GeminiResponse.Token(Json.string(token, "token"), token.path("logProbability").asDouble(0),
				likeliest);
	}

	@JsonValue
	@Override
	public String toString() {
		return this.reply.id();
	}

}
