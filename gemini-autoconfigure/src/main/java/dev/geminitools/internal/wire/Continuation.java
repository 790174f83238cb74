package dev.geminitools.internal.wire;

import java.util.List;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiFinishException;
import dev.geminitools.internal.support.Json;

/**
 * Puts a reply together over the hops of a long answer, and knows where the next attempt
 * takes it up: at the start, after a hop, or at a stream's latest checkpoint.
 */
public final class Continuation {

	// A hop holds at least 32,768 tokens, so this allows for a million.
	static final int MAX_HOPS = 32;

	private static final String REASON = "CONTINUATION";

	private final ReplySize size = new ReplySize();

	private ModelReply settled;

	private ModelReply reply;

	private @Nullable String token;

	private boolean paused;

	private int hops = 1;

	public Continuation(String model, boolean streamed) {
		this.settled = new ModelReply(model, streamed);
		this.reply = this.settled;
	}

	// Forgets what arrived after the last continuation token, since Gemini sends it
	// again.
	public void startAttempt() {
		this.reply = this.settled.copy();
		this.paused = false;
	}

	// Returns the chunk's parts of the first candidate.
	public List<JsonNode> add(JsonNode chunk) {
		this.size.add(chunk);
		List<JsonNode> parts = this.reply.add(chunk);
		JsonNode candidate = chunk.path("candidates").path(0);
		String token = Json.string(candidate, "continuationToken");
		String reason = Json.string(candidate, "finishReason");
		// A reply that ends with MAX_TOKENS has a continuation token too. It is ignored,
		// because it works only with a higher token limit.
		if (!token.isEmpty() && (reason.isEmpty() || REASON.equals(reason)) && this.reply.candidates().size() == 1) {
			this.token = token;
			this.settled = this.reply.copy();
			this.paused = true;
		}
		else if (!reason.isEmpty()) {
			this.paused = false;
		}
		return parts;
	}

	// True when the answer goes on in a further hop.
	public boolean endAttempt() {
		this.reply.requireComplete();
		if (!this.paused) {
			return false;
		}
		if (++this.hops > MAX_HOPS) {
			throw new GeminiFinishException(REASON,
					"The answer was still not complete after " + MAX_HOPS + " requests. Ask for less at a time.",
					this.reply.candidates().iterator().next().text());
		}
		return true;
	}

	public @Nullable String token() {
		return this.token;
	}

	public ModelReply reply() {
		return this.reply;
	}

}
