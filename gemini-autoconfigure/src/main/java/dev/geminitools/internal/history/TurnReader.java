package dev.geminitools.internal.history;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.content.Media;
import org.springframework.util.Assert;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.springai21.MessageParts;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.support.SpringAiLine;

/**
 * Puts a turn together from its {@code geminiTurn} and its message. Where the application
 * has changed the message, the change wins and the other parts keep their signatures.
 */
final class TurnReader {

	private static final Log logger = LogFactory.getLog(TurnReader.class);

	private final JsonNode stored;

	private final MessageContent message;

	private final List<ObjectNode> corrections;

	private final List<ObjectNode> parts;

	private TurnReader(JsonNode stored, MessageContent message) {
		Assert.isTrue(stored.path("version").intValue(0) == TurnWriter.VERSION, "The version is unknown");
		this.stored = stored;
		this.message = message;
		this.corrections = TurnRules.objects(stored.path("corrections"));
		this.parts = TurnRules.objects(stored.required("parts"));
	}

	// changedArguments gives the arguments to send for a call that the application has
	// edited.
	static @Nullable ModelTurn read(AssistantMessage message, Function<ToolCall, JsonNode> changedArguments) {
		ModelTurn turn = read(message.getMetadata().get(ModelTurn.METADATA_KEY), message, changedArguments);
		return (turn == null && SpringAiLine.HAS_PARTS)
				? read(MessageParts.storedTurn(message), message, changedArguments) : turn;
	}

	private static @Nullable ModelTurn read(@Nullable Object value, AssistantMessage message,
			Function<ToolCall, JsonNode> changedArguments) {
		if (!(value instanceof String stored)) {
			return null;
		}
		try {
			MessageContent content = MessageContent.of(message);
			JsonNode json = TurnMigration.migrate(Json.MAPPER.readTree(stored), content);
			return new TurnReader(json, content).read(changedArguments);
		}
		catch (JacksonException | IllegalArgumentException ex) {
			logger
				.warn("A message's '" + ModelTurn.METADATA_KEY + "' is damaged or of a newer version, and is ignored.");
			return null;
		}
	}

	private ModelTurn read(Function<ToolCall, JsonNode> changedArguments) {
		fillThoughts();
		fillMedia();
		String ownText = fillText();
		List<ObjectNode> storedCalls = TurnRules.objects(this.stored.path("calls"));
		List<ModelTurn.Call> calls = pairCalls(storedCalls);
		boolean callsStand = calls.stream()
			.map(ModelTurn.Call::toolCall)
			.filter(Objects::nonNull)
			.toList()
			.equals(this.message.calls())
				&& IntStream.range(0, calls.size()).allMatch((i) -> isUnchanged(storedCalls.get(i), calls.get(i)));
		// The message of a paused stream has its calls, but not the text before them.
		boolean textStands = ownText != null || (this.message.text().isEmpty() && !this.message.calls().isEmpty());
		HeldArguments held = new HeldArguments(calls, Objects.requireNonNullElse(ownText, ""));
		List<ModelTurn.Call> kept = fillCalls(storedCalls, calls, held, changedArguments, textStands && callsStand);
		this.parts.forEach(TurnRules::requirePart);
		// The rejected attempts of an edited message are dropped, because they hold what
		// it said before the edit.
		return new ModelTurn(TurnRules.string(this.stored, "origin"),
				(textStands && callsStand) ? corrections(held) : List.of(), List.copyOf(this.parts),
				this.message.text(), kept);
	}

	// A call that the application never saw goes back only with an unchanged message,
	// whose values it refers to. Returns the calls that go back.
	private List<ModelTurn.Call> fillCalls(List<ObjectNode> storedCalls, List<ModelTurn.Call> calls, HeldArguments held,
			Function<ToolCall, JsonNode> changedArguments, boolean unchanged) {
		Assert.isTrue(this.parts.stream().filter(Parts::isCall).count() == calls.size(), "A call is missing");
		List<ModelTurn.Call> kept = new ArrayList<>();
		int position = 0;
		for (Iterator<ObjectNode> parts = this.parts.iterator(); parts.hasNext();) {
			ObjectNode part = parts.next();
			if (!(part.get(Parts.FUNCTION_CALL) instanceof ObjectNode sent)) {
				continue;
			}
			JsonNode stored = storedCalls.get(position);
			ModelTurn.Call call = calls.get(position++);
			ToolCall given = call.toolCall();
			if (given == null && !unchanged) {
				parts.remove();
				continue;
			}
			TurnRules.requireIdOf(given, part);
			if (given != null && !isUnchanged(stored, call)) {
				sent.without(HeldArguments.MEMBER).set("args", changedArguments.apply(given));
			}
			fillArguments(part, held);
			kept.add(call);
		}
		return kept;
	}

	private void fillThoughts() {
		List<ObjectNode> gaps = this.parts.stream().filter((part) -> Parts.isThought(part) && isGap(part)).toList();
		if (gaps.isEmpty()) {
			return;
		}
		String thoughts = endOf(this.message.thoughts(), lengthOf(gaps), "thoughtsCheck");
		if (thoughts != null) {
			fill(gaps, thoughts);
			return;
		}
		gaps.forEach((gap) -> gap.put("text", ""));
		gaps.get(0).put("text", this.message.reasoning());
		this.parts.removeIf((part) -> Parts.isThought(part) && Parts.isBlank(part));
	}

	// Returns the part of the message's text that this ModelTurn stands for, or null if
	// the application has changed it.
	private @Nullable String fillText() {
		String text = this.message.text();
		String own = endOf(text, this.stored.path("textLength").intValue(0), "textCheck");
		Predicate<ObjectNode> isText = (part) -> part.has("text") && !Parts.isThought(part) && !Parts.isCall(part);
		int position = IntStream.range(0, this.parts.size())
			.filter((i) -> isText.test(this.parts.get(i)))
			.findFirst()
			.orElse(0);
		if (own != null) {
			List<ObjectNode> gaps = Stream
				.concat(Parts.ofModel(this.corrections).stream().map(TurnRules::object), this.parts.stream())
				.filter(isText.and(TurnReader::isGap))
				.toList();
			long inline = Parts.answerText(List.copyOf(this.parts)).length();
			Assert.isTrue(own.length() <= lengthOf(gaps) + inline || hasOtherText(), "A text part is missing");
			fill(gaps, own);
		}
		else {
			this.parts.removeIf(isText);
		}
		String rest = (own != null) ? text.substring(0, text.length() - own.length()) : text;
		if (!rest.isEmpty()) {
			this.parts.add(position, Parts.text(rest));
		}
		return own;
	}

	// The message's text may be an answer that came as a call. Version 1 stored any text
	// that differs from the parts'.
	private boolean hasOtherText() {
		JsonNode calls = this.stored.path("calls");
		return this.stored.has("text")
				|| (!calls.isEmpty() && calls.valueStream().allMatch((call) -> call.has("response")));
	}

	// A stream's message starts with what its earlier rounds said and thought.
	private @Nullable String endOf(String held, long length, String check) {
		Assert.isTrue(length >= 0, "A length is negative");
		String end = (length <= held.length()) ? held.substring(held.length() - (int) length) : null;
		return (end != null && MessageContent.checkOf(end) == this.stored.path(check).intValue(0)) ? end : null;
	}

	private static void fill(List<ObjectNode> gaps, String text) {
		Assert.isTrue(gaps.isEmpty() || lengthOf(gaps) <= text.length(), "The lengths do not fit the text");
		int start = (int) (text.length() - lengthOf(gaps));
		for (ObjectNode gap : gaps) {
			int end = start + gap.get("text").intValue();
			gap.put("text", text.substring(start, end));
			start = end;
		}
	}

	private static boolean isGap(JsonNode part) {
		return part.path("text").isInt() && part.get("text").intValue() >= 0;
	}

	private static long lengthOf(List<ObjectNode> gaps) {
		return gaps.stream().mapToLong((gap) -> gap.get("text").intValue()).sum();
	}

	// A medium that the message has lost is left out, and one that it has gained is
	// added.
	private void fillMedia() {
		List<Media> unused = new ArrayList<>(this.message.media());
		for (Iterator<ObjectNode> parts = this.parts.iterator(); parts.hasNext();) {
			ObjectNode part = parts.next();
			if (Parts.isMedia(part)) {
				ObjectNode owner = MediaParts.dataOwner(part);
				JsonNode data = owner.path(MediaParts.dataName(part));
				Media held = take(unused, (media) -> data.isInt() ? MessageContent.checkOf(media) == data.intValue()
						: MediaParts.dataOf(media).equals(data.stringValue("")));
				if (held != null) {
					owner.put(MediaParts.dataName(part), MediaParts.dataOf(held));
				}
				else if (data.isInt()) {
					parts.remove();
				}
			}
		}
		unused.forEach((media) -> this.parts.add(MediaParts.of(media)));
	}

	// A call that the application has removed gets neither a tool call nor a response.
	private List<ModelTurn.Call> pairCalls(List<ObjectNode> storedCalls) {
		List<ToolCall> unused = new ArrayList<>(this.message.calls());
		List<ModelTurn.Call> calls = new ArrayList<>();
		for (ObjectNode call : storedCalls) {
			if (call.has("response")) {
				calls.add(new ModelTurn.Call(null, TurnRules.object(call.get("response"))));
			}
			else {
				String id = TurnRules.string(call, "id");
				String name = TurnRules.string(call, "name");
				calls.add(new ModelTurn.Call(
						take(unused, (given) -> id.equals(given.id()) && name.equals(given.name())), null));
			}
		}
		return calls;
	}

	private static boolean isUnchanged(JsonNode stored, ModelTurn.Call call) {
		ToolCall given = call.toolCall();
		return (given != null) ? MessageContent
			.checkOf(Objects.requireNonNullElse(given.arguments(), "")) == stored.path("check").intValue(-1)
				: call.response() != null;
	}

	// Gaps without text are dropped. Only the message of a paused stream still has any
	// here.
	private List<JsonNode> corrections(HeldArguments held) {
		List<ObjectNode> corrections = Parts.without(this.corrections, TurnReader::isGap);
		corrections.forEach((content) -> content.path("parts").forEach((part) -> fillArguments(part, held)));
		TurnRules.requireExchange(corrections);
		return List.copyOf(corrections);
	}

	private static void fillArguments(JsonNode part, HeldArguments held) {
		if (part.get(Parts.FUNCTION_CALL) instanceof ObjectNode call && call.has(HeldArguments.MEMBER)) {
			call.set("args", held.resolve(call.remove(HeldArguments.MEMBER)));
		}
	}

	private static <T> @Nullable T take(List<T> unused, Predicate<T> wanted) {
		T found = unused.stream().filter(wanted).findFirst().orElse(null);
		unused.remove(found);
		return found;
	}

}
