package dev.geminitools.internal.findings;

import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.history.MessageContent;
import dev.geminitools.internal.history.ModelTurn;
import dev.geminitools.internal.history.Parts;
import dev.geminitools.internal.support.Json;

/**
 * Findings as a message's metadata keeps them: one versioned JSON string.
 *
 * @param findings the findings
 * @param wholeLoop whether they cover every round up to this one, or only this round
 */
public record StoredFindings(Findings findings, boolean wholeLoop) {

	public static final String METADATA_KEY = MessageContent.FINDINGS_KEY;

	private static final int VERSION = 3;

	private static final StoredFindings NONE = new StoredFindings(Findings.NONE, false);

	private static final ObjectReader READER = Json.MAPPER.rebuild()
		.changeDefaultNullHandling((handling) -> JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL))
		.build()
		.readerFor(Findings.class);

	private static final Log logger = LogFactory.getLog(StoredFindings.class);

	// Reads the findings in a response's metadata, which have no message to quote from.
	public static StoredFindings from(@Nullable Object metadata) {
		return from(metadata, new AssistantMessage(""));
	}

	static StoredFindings of(AssistantMessage message) {
		Object stored = message.getMetadata().get(METADATA_KEY);
		// Up to version 2, a round that had found nothing but thoughts stored no
		// findings.
		return (stored != null) ? from(stored, message)
				: new StoredFindings(Findings.NONE.withThoughts(thoughtsInTurnOf(message)), false);
	}

	private static StoredFindings from(@Nullable Object metadata, AssistantMessage message) {
		if (!(metadata instanceof String stored)) {
			return NONE;
		}
		try {
			if (Json.MAPPER.readTree(stored) instanceof ObjectNode json
					&& migrated(json, message).path("version").intValue(0) == VERSION) {
				quotes(json).forEach((quote) -> fill(quote, Objects.requireNonNullElse(message.getText(), "")));
				return new StoredFindings(READER.readValue(json), json.required("wholeLoop").booleanValue());
			}
		}
		catch (JacksonException ex) {
			logger.debug("Unreadable findings", ex);
		}
		logger.warn("A message's '" + METADATA_KEY + "' metadata is damaged or of a newer version, and is left out.");
		return NONE;
	}

	// In version 1, every message repeated the findings of the rounds before it. In
	// version 2, a message with calls left its thoughts to its stored turn. Neither had
	// the details of sources.
	private static ObjectNode migrated(ObjectNode json, AssistantMessage message) {
		int version = json.path("version").intValue(0);
		if (version < VERSION) {
			json.putArray("sourceDetails");
		}
		if (version == 1) {
			json.put("version", VERSION).put("wholeLoop", true);
			json.putArray("citations");
			json.putArray("safetyRatings");
		}
		else if (version == 2) {
			json.put("version", VERSION);
			if (!json.path("wholeLoop").booleanValue(true)) {
				json.put("thoughts", Json.string(json, "thoughts") + thoughtsInTurnOf(message));
			}
		}
		return json;
	}

	private static String thoughtsInTurnOf(AssistantMessage message) {
		ModelTurn turn = ModelTurn.from(message);
		return (turn != null) ? Parts.thoughts(turn.parts()) : "";
	}

	// Includes the text of each span and citation, for a reader that has no message.
	public String toText() {
		return Json.write(toJson());
	}

	// Spans and citations quote the message, so only their places in it are stored.
	public String toMetadata(String messageText) {
		ObjectNode json = toJson();
		quotes(json).forEach((quote) -> leavePlace(quote, messageText));
		return Json.write(json);
	}

	private ObjectNode toJson() {
		ObjectNode findings = Json.MAPPER.valueToTree(this.findings);
		return Json.object().put("version", VERSION).put("wholeLoop", this.wholeLoop).setAll(findings);
	}

	private static Stream<ObjectNode> quotes(JsonNode json) {
		return Stream.of("spans", "citations")
			.flatMap((name) -> json.path(name).valueStream())
			.filter(JsonNode::isObject)
			.map(ObjectNode.class::cast);
	}

	private static void leavePlace(ObjectNode quote, String messageText) {
		String text = Json.string(quote, "text");
		quote.put("text", "")
			.put("length", text.length())
			.put("fromEnd", messageText.length() - messageText.lastIndexOf(text))
			.put("check", MessageContent.checkOf(text));
	}

	// An edit of the message moves a quote as counted from the start or from the end, but
	// a single edit never moves both. A quote that is not found stays without text.
	private static void fill(ObjectNode quote, String messageText) {
		int length = quote.path("length").intValue(0);
		IntStream.of(quote.path("start").intValue(-1), messageText.length() - quote.path("fromEnd").intValue(0))
			.filter((start) -> start >= 0 && length > 0 && length <= messageText.length() - start)
			.mapToObj((start) -> messageText.substring(start, start + length))
			.filter((text) -> MessageContent.checkOf(text) == quote.path("check").intValue(-1))
			.findFirst()
			.ifPresent((text) -> quote.put("text", text));
	}

}
