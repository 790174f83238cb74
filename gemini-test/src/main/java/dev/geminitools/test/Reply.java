package dev.geminitools.test;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.test.Delivery.Ending;

/**
 * What {@link MockGeminiServer} answers to one request. A reply is immutable and serves
 * both a call and a stream. For Gemini 3 and newer, text and calls get ids and thought
 * signatures as they would from Gemini.
 *
 * @since 0.1.0
 */
public final class Reply {

	private static final String GROUNDING = "groundingMetadata";

	private static final Reply EMPTY = new Reply(ModelTurn.EMPTY, Delivery.PROMPT);

	private final @Nullable Content content;

	private final Delivery delivery;

	private Reply(@Nullable Content content, Delivery delivery) {
		this.content = content;
		this.delivery = delivery;
	}

	public static Reply text(String text) {
		return EMPTY.andText(text);
	}

	public static Reply call(String name, String argumentsJson) {
		return EMPTY.andCall(name, argumentsJson);
	}

	public static Reply thought(String text) {
		return EMPTY.with(ModelTurn.EMPTY.and(Json.object().put("text", text).put("thought", true), false));
	}

	/**
	 * Finish with {@code STOP} and no parts.
	 * @return the reply
	 */
	public static Reply empty() {
		return EMPTY;
	}

	/**
	 * Answer with text in pieces. A call gets them joined.
	 * @param texts the text of each chunk
	 * @return the reply
	 */
	public static Reply stream(String... texts) {
		Reply reply = EMPTY;
		for (String text : texts) {
			reply = reply.andText(text);
		}
		return reply;
	}

	/**
	 * Answer with exactly these parts, without added ids or signatures.
	 * @param partsJson the parts, one for each chunk of a stream
	 * @return the reply
	 */
	public static Reply parts(String... partsJson) {
		ModelTurn turn = ModelTurn.EMPTY;
		for (String part : partsJson) {
			turn = turn.and(Json.parseObject(part, "A part"), true);
		}
		return EMPTY.with(turn);
	}

	/**
	 * Answer with exactly this body, which need not be valid.
	 * @param body the whole response, or the only chunk of a stream
	 * @return the reply
	 */
	public static Reply json(String body) {
		return chunks(body);
	}

	/**
	 * Answer with exactly these chunks. A call gets them merged into one response.
	 * @param bodies the whole body of each chunk
	 * @return the reply
	 */
	public static Reply chunks(String... bodies) {
		return EMPTY.with(new Content.Verbatim(List.of(bodies)));
	}

	/**
	 * Answer with exactly this text, to which no {@code data:} or line end is added.
	 * @param pieces the body, in the pieces in which a stream gets it
	 * @return the reply
	 */
	public static Reply raw(String... pieces) {
		return EMPTY.with(new Content.Raw(List.of(pieces)));
	}

	/**
	 * Send text until the client gives up: a stream gets event after event, and a call a
	 * body that never closes.
	 * @return the reply
	 */
	public static Reply endless() {
		return new Reply(null, Delivery.PROMPT.withEnding(Ending.ENDLESS_EVENTS));
	}

	/**
	 * Like {@link #endless()}, but a stream gets one event that never closes.
	 * @return the reply
	 */
	public static Reply endlessEvent() {
		return new Reply(null, Delivery.PROMPT.withEnding(Ending.ENDLESS_TEXT));
	}

	/**
	 * Block the prompt, which Gemini does with status 200 and no candidates.
	 * @param reason the block reason, such as {@code SAFETY}
	 * @return the reply
	 */
	public static Reply blockedPrompt(String reason) {
		ObjectNode body = Json.object();
		body.putObject("promptFeedback").put("blockReason", reason);
		return json(body.toString());
	}

	public static Reply error(int status, String message) {
		return failure(HttpFailure.of(status, message));
	}

	/**
	 * Refuse the request, whatever it holds. This is no problem for
	 * {@link MockGeminiServer#verify()}.
	 * @param refusal the cause to give
	 * @return the reply
	 */
	public static Reply refusal(Refusal refusal) {
		return failure(new Failure.Named(refusal));
	}

	/**
	 * Send the client elsewhere, as a gateway may.
	 * @param status the HTTP status, such as 307
	 * @param location the address or path to go to
	 * @return the reply
	 */
	public static Reply redirect(int status, String location) {
		return html(status, "").withHeader("Location", location);
	}

	/**
	 * Fail with a 429 for a per-minute quota.
	 * @param retryDelay the delay in the error's {@code RetryInfo}
	 * @return the reply
	 */
	public static Reply rateLimited(Duration retryDelay) {
		return failure(HttpFailure.quotaExceeded("GenerateRequestsPerMinutePerProjectPerModel", retryDelay));
	}

	/**
	 * Fail with a 429 for a daily quota.
	 * @param retryDelay the misleading delay in the error's {@code RetryInfo}
	 * @return the reply
	 */
	public static Reply dailyQuotaExceeded(Duration retryDelay) {
		return failure(HttpFailure.quotaExceeded("GenerateRequestsPerDayPerProjectPerModel", retryDelay));
	}

	/**
	 * Answer with a page, as a proxy does.
	 * @param status the HTTP status
	 * @param body the page
	 * @return the reply
	 */
	public static Reply html(int status, String body) {
		return failure(new HttpFailure(status, "text/html", body));
	}

	/**
	 * Send nothing until the client gives up.
	 * @return the reply
	 */
	public static Reply silence() {
		return new Reply(null, Delivery.PROMPT).thenSilence();
	}

	/**
	 * Close the connection without an answer.
	 * @return the reply
	 */
	public static Reply disconnect() {
		return new Reply(null, Delivery.PROMPT).thenDisconnect();
	}

	public Reply andText(String text) {
		return with(turn().and(Json.object().put("text", text), false));
	}

	public Reply andCall(String name, String argumentsJson) {
		ObjectNode part = Json.object();
		part.putObject("functionCall")
			.put("name", name)
			.set("args", Json.parseObject(argumentsJson, "The input of " + name));
		return with(turn().and(part, false));
	}

	public Reply withFinishReason(String finishReason) {
		return with(turn().withFinishReason(finishReason));
	}

	public Reply withoutFinishReason() {
		return withFinishReason("");
	}

	/**
	 * End with {@code CONTINUATION} and a token, as Gemini 4 does in a long answer. The
	 * next reply is the next hop. The server takes the token only with the same request
	 * and, if the finish reason is set to {@code MAX_TOKENS}, a higher output limit.
	 * @param name what {@link RecordedRequest#continuation()} returns for the token
	 * @return the new reply
	 */
	public Reply withContinuation(String name) {
		return with(turn().withContinuation(name));
	}

	/**
	 * Put a token on the latest chunk, at which a dropped stream can resume. A call does
	 * not get it.
	 * @param name what {@link RecordedRequest#continuation()} returns for the token
	 * @return the new reply
	 */
	public Reply withCheckpoint(String name) {
		return with(turn().withCheckpoint(name));
	}

	public Reply withUsage(int promptTokens, int candidatesTokens) {
		return with(turn().withTokens("promptTokenCount", promptTokens)
			.withTokens("candidatesTokenCount", candidatesTokens));
	}

	public Reply withThoughtTokens(int count) {
		return with(turn().withTokens("thoughtsTokenCount", count));
	}

	/**
	 * Report tokens that came from a cache.
	 * @param count how many of the prompt's tokens, so the total does not add them
	 * @return the new reply
	 */
	public Reply withCachedTokens(int count) {
		return with(turn().withTokens("cachedContentTokenCount", count));
	}

	public Reply withToolUseTokens(int count) {
		return with(turn().withTokens("toolUsePromptTokenCount", count));
	}

	/**
	 * Say that a stretch of the text recites a source.
	 * @param uri the source's address
	 * @param startIndex where the stretch starts
	 * @param endIndex where it ends, exclusive
	 * @return the new reply
	 */
	public Reply withCitation(String uri, int startIndex, int endIndex) {
		return with(turn().withFindings((findings) -> findings.withObjectProperty(ModelTurn.CITATIONS)
			.withArrayProperty("citations")
			.addObject()
			.put("startIndex", startIndex)
			.put("endIndex", endIndex)
			.put("uri", uri)));
	}

	/**
	 * Rate the reply.
	 * @param category such as {@code HARM_CATEGORY_HARASSMENT}
	 * @param probability such as {@code LOW}
	 * @return the new reply
	 */
	public Reply withSafetyRating(String category, String probability) {
		return with(turn().withFindings((findings) -> findings.withArrayProperty("safetyRatings")
			.addObject()
			.put("category", category)
			.put("probability", probability)));
	}

	public Reply withGrounding(String groundingMetadataJson) {
		return withGrounding(Json.parseObject(groundingMetadataJson, "The grounding metadata"));
	}

	/**
	 * Say that the model ran a Google Search for this reply.
	 * @param query what it searched for
	 * @return the new reply
	 */
	public Reply withSearch(String query) {
		ObjectNode grounding = grounding();
		grounding.withArrayProperty("webSearchQueries").add(query);
		return withGrounding(grounding);
	}

	/**
	 * Cite a web page in support of the reply's text so far.
	 * @param title the page's title
	 * @param uri the page's address
	 * @return the new reply
	 */
	public Reply withSource(String title, String uri) {
		ObjectNode grounding = grounding();
		ArrayNode sources = grounding.withArrayProperty("groundingChunks");
		sources.addObject().putObject("web").put("uri", uri).put("title", title);
		String answer = turn().answer();
		if (!answer.isEmpty()) {
			ObjectNode support = grounding.withArrayProperty("groundingSupports").addObject();
			support.putObject("segment")
				.put("endIndex", answer.getBytes(StandardCharsets.UTF_8).length)
				.put("text", answer);
			support.putArray("groundingChunkIndices").add(sources.size() - 1);
		}
		return withGrounding(grounding);
	}

	/**
	 * Set a response header, such as {@code Retry-After}.
	 * @param name the header's name
	 * @param value its value
	 * @return the new reply
	 */
	public Reply withHeader(String name, String value) {
		Assert.isTrue(name.matches("[\\w-]+") && value.matches(".*"),
				() -> "A header needs a plain name and a value of one line, unlike " + name + ": " + value);
		return with(this.delivery.withHeader(name, value));
	}

	/**
	 * Send the reply's error as the only element of a JSON array, as some gateways do.
	 * @return the new reply
	 */
	public Reply withErrorInArray() {
		Failure error = this.delivery.error();
		Assert.state(error != null, () -> "This reply has no error: " + this);
		return with(this.delivery.withEnding(this.delivery.ending(), new Failure.InArray(error)));
	}

	/**
	 * Wait before the first byte.
	 * @param delay the wait
	 * @return the new reply
	 */
	public Reply withDelay(Duration delay) {
		return with(this.delivery.withTiming(delay, this.delivery.chunkDelay(), this.delivery.gate()));
	}

	/**
	 * Wait before each scripted chunk after the first, and before a stream's fault.
	 * @param delay the wait
	 * @return the new reply
	 */
	public Reply withChunkDelay(Duration delay) {
		return with(this.delivery.withTiming(this.delivery.delay(), delay, this.delivery.gate()));
	}

	/**
	 * Hold each scripted chunk after the first, and a stream's fault, until the test
	 * releases it.
	 * @param gate the gate
	 * @return the new reply
	 */
	public Reply withGate(Gate gate) {
		return with(this.delivery.withTiming(this.delivery.delay(), this.delivery.chunkDelay(), gate));
	}

	/**
	 * Fall silent where the stream would finish. A call gets half of its body first.
	 * @return the new reply
	 */
	public Reply thenSilence() {
		return with(this.delivery.withEnding(Ending.SILENCE));
	}

	/**
	 * Close the connection where the stream would finish. A call gets half of its body
	 * first.
	 * @return the new reply
	 */
	public Reply thenDisconnect() {
		return with(this.delivery.withEnding(Ending.DISCONNECT));
	}

	/**
	 * End the stream with an error in a {@code data:} event. A call gets only the error.
	 * @param status the error's code
	 * @param message the error's message
	 * @return the new reply
	 */
	public Reply thenError(int status, String message) {
		return with(this.delivery.withEnding(Ending.ERROR, HttpFailure.of(status, message)));
	}

	/**
	 * End the stream with an error as bare multi-line JSON. A call gets only the error.
	 * @param status the error's code
	 * @param message the error's message
	 * @return the new reply
	 */
	public Reply thenBareError(int status, String message) {
		return with(this.delivery.withEnding(Ending.BARE_ERROR, HttpFailure.of(status, message)));
	}

	@Override
	public String toString() {
		Object fault = Objects.requireNonNullElse(this.delivery.error(), this.delivery.ending());
		return Objects.requireNonNullElse(this.content, fault).toString();
	}

	void send(RecordedRequest request, long serial, Connection connection) throws IOException {
		this.delivery.send(this.content, request, serial, connection);
	}

	static Reply failure(Failure failure) {
		return new Reply(null, Delivery.PROMPT.withEnding(Ending.ERROR, failure));
	}

	private ObjectNode grounding() {
		return turn().findings().deepCopy().withObjectProperty(GROUNDING);
	}

	private Reply withGrounding(ObjectNode grounding) {
		return with(turn().withFindings((findings) -> findings.set(GROUNDING, grounding)));
	}

	private ModelTurn turn() {
		if (this.content instanceof ModelTurn turn) {
			return turn;
		}
		throw new IllegalStateException(
				"Only a reply made with text, call, thought, stream or parts can be added to, not " + this);
	}

	private Reply with(Content content) {
		return new Reply(content, this.delivery);
	}

	private Reply with(Delivery delivery) {
		return new Reply(this.content, delivery);
	}

}
