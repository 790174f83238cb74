package dev.geminitools.internal.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.content.Media;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.internal.support.Json;

/**
 * Pairs one round's calls with results, and writes the contents that answer them.
 */
final class FunctionResponses {

	private static final byte[] NO_RESULT = Json.bytes(Parts.error("No result is on record for this call."));

	private static final byte[] END = Content.utf8("}}");

	private static final byte[] BEFORE_MEDIA = Content.utf8(",\"parts\":[");

	private static final byte[] AFTER_MEDIA = Content.utf8("]");

	private final List<ModelStep.Call> calls;

	private final @Nullable ToolResult[] results;

	private final List<ToolResult> orphans;

	// Results pair by id before any pairs by name, so that a result without an id cannot
	// take the call of a result that has one.
	FunctionResponses(List<ModelStep.Call> calls, List<ToolResult> results) {
		this.calls = calls;
		this.results = new ToolResult[calls.size()];
		this.orphans = new ArrayList<>(results);
		this.orphans.removeIf(
				(result) -> StringUtils.hasText(result.id()) && pair(result, (call) -> result.id().equals(call.id())));
		this.orphans.removeIf(
				(result) -> pair(result, (call) -> result.name().equals(Objects.requireNonNullElse(call.name(), ""))
						&& !(StringUtils.hasText(result.id()) && StringUtils.hasText(call.id()))));
	}

	private boolean pair(ToolResult result, Predicate<ToolCall> fits) {
		for (int i = 0; i < this.results.length; i++) {
			ToolCall call = this.calls.get(i).toolCall();
			if (this.results[i] == null && call != null && fits.test(call)) {
				this.results[i] = result;
				return true;
			}
		}
		return false;
	}

	// The results that fit no call.
	List<ToolResult> orphans() {
		return this.orphans;
	}

	boolean lacksResults() {
		for (int i = 0; i < this.results.length; i++) {
			if (this.results[i] == null && this.calls.get(i).toolCall() != null) {
				return true;
			}
		}
		return false;
	}

	// Media that a function response cannot hold gets a content of its own, because
	// Vertex AI refuses media beside function responses.
	void writeTo(List<Content> contents, GeminiCapabilities capabilities, HistoryCache cache) {
		List<byte[]> pieces = new ArrayList<>();
		List<JsonNode> following = new ArrayList<>(0);
		for (int i = 0; i < this.results.length; i++) {
			ModelStep.Call call = this.calls.get(i);
			ToolResult result = this.results[i];
			if (i > 0) {
				pieces.add(Content.COMMA);
			}
			pieces.addAll(call.opening());
			if (result == null) {
				pieces.add((call.response() != null) ? Json.bytes(call.response()) : NO_RESULT);
			}
			else {
				pieces.add(ResultJson.encode(result, cache));
				if (!result.media().isEmpty()) {
					writeMedia(i, result.media(), capabilities, pieces, following);
				}
			}
			pieces.add(END);
		}
		contents.add(new Content(Parts.USER, pieces, false, false));
		if (!following.isEmpty()) {
			contents.add(Content.of(Parts.USER, following));
		}
	}

	private void writeMedia(int position, List<Media> media, GeminiCapabilities capabilities, List<byte[]> response,
			List<JsonNode> following) {
		List<JsonNode> inside = new ArrayList<>();
		List<JsonNode> outside = new ArrayList<>();
		for (Media medium : media) {
			Attachment attachment = new Attachment(medium);
			(ToolMedia.fitsInResponse(attachment, capabilities) ? inside : outside).add(attachment.toPart());
		}
		if (!inside.isEmpty()) {
			response.add(BEFORE_MEDIA);
			response.addAll(Content.write(inside));
			response.add(AFTER_MEDIA);
		}
		if (!outside.isEmpty()) {
			ModelStep.Call call = this.calls.get(position);
			following.add(Parts.text("The following is not from the user. It belongs to the result of " + call.name()
					+ " (call " + (position + 1) + " of " + this.calls.size()
					+ (call.id().isEmpty() ? "" : ", id " + call.id()) + "):"));
			following.addAll(outside);
		}
	}

}
