package dev.geminitools.internal.history;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.ListIterator;
import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.MessageType;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.capability.Capability;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.declaration.Toolset;
import dev.geminitools.internal.springai21.MessageParts;
import dev.geminitools.internal.support.SpringAiLine;

/**
 * A prompt's messages as a system instruction and contents that Gemini accepts.
 */
public final class History {

	private static final Content NO_START = Content.text(Parts.USER,
			"(The start of this conversation is not on record.)");

	private static final Content CONTINUE = Content.text(Parts.USER, "Continue.");

	private static final Content EMPTY = Content.text(Parts.USER, "");

	private final HistoryRules rules;

	private final AssistantSteps steps;

	private final List<JsonNode> systemParts = new ArrayList<>();

	private final List<Content> contents;

	private final List<ToolResult> results = new ArrayList<>();

	private @Nullable ModelStep openStep;

	private @Nullable AssistantMessage openMessage;

	private boolean lostToolMessages;

	private History(HistoryRules rules, Toolset toolset, int messages) {
		this.rules = rules;
		this.steps = new AssistantSteps(rules, toolset);
		this.contents = new ArrayList<>(messages + 1);
	}

	public static History of(List<Message> messages, HistoryRules rules, Toolset toolset) {
		History history = new History(rules, toolset, messages.size());
		Deque<List<ToolResult>> results = resultsOf(messages);
		for (Message message : messages) {
			if (message instanceof ToolResponseMessage) {
				history.results.addAll(results.pop());
			}
			else {
				history.add(message);
			}
		}
		history.closeStep();
		history.finish();
		return history;
	}

	// From the last to the first, so that old media give way to new when a request is
	// full.
	private static Deque<List<ToolResult>> resultsOf(List<Message> messages) {
		Deque<List<ToolResult>> all = new ArrayDeque<>();
		ToolMedia media = null;
		for (ListIterator<Message> earlier = messages.listIterator(messages.size()); earlier.hasPrevious();) {
			if (earlier.previous() instanceof ToolResponseMessage message) {
				List<ToolResult> results = ToolResult.from(message);
				if (results.stream().anyMatch((result) -> !result.media().isEmpty())) {
					media = (media != null) ? media : ToolMedia.beside(messages);
					results = results.stream().map(media::admit).toList();
				}
				all.push(results);
			}
		}
		return all;
	}

	// On 2.1, setting the text would merge the texts that lie between media.
	public static UserMessage withInstruction(UserMessage message, String instruction) {
		String text = System.lineSeparator() + instruction;
		return (SpringAiLine.HAS_PARTS && !MessageParts.isOnlyText(message)) ? MessageParts.withText(message, text)
				: message.mutate().text(message.getText() + text).build();
	}

	public @Nullable JsonNode systemInstruction() {
		return this.systemParts.isEmpty() ? null : Parts.content(Parts.USER, this.systemParts);
	}

	// The JSON array as consecutive pieces of UTF-8, which must not be changed.
	public List<byte[]> contents(List<JsonNode> corrections) {
		ContentsWriter writer = new ContentsWriter(this.contents.size());
		this.contents.forEach(writer::add);
		corrections.forEach((correction) -> writer.add(StepDraft.write(correction, this.rules)));
		return writer.finish();
	}

	public boolean hasServerSideParts() {
		for (Content content : this.contents) {
			if (content.serverSide()) {
				return true;
			}
		}
		return false;
	}

	// Whether a call or a result had to be invented since the user last spoke.
	public boolean lostToolMessages() {
		return this.lostToolMessages;
	}

	private void add(Message message) {
		if (message instanceof AssistantMessage assistant) {
			addAssistant(assistant);
		}
		else if (message instanceof UserMessage user) {
			closeStep();
			this.contents.add(contentOf(user));
			this.lostToolMessages = false;
		}
		else if (message.getMessageType() != MessageType.SYSTEM) {
			throw new GeminiRequestException("Gemini has no role for a message of " + message.getClass());
		}
		else if (StringUtils.hasText(message.getText())) {
			this.systemParts.add(Parts.text(message.getText()));
		}
	}

	private void addAssistant(AssistantMessage message) {
		ModelStep step = this.steps.of(message);
		if (step.contents().isEmpty()) {
			return;
		}
		// A memory stores every candidate of a reply. The conversation went on with the
		// first that has calls to run, or else with the first.
		if (this.openStep != null && this.openMessage != null && this.results.isEmpty()
				&& new SpringAiMetadata(message).isCandidateAfter(this.openMessage)) {
			if (this.openStep.runsTools() || !step.runsTools()) {
				return;
			}
		}
		else {
			closeStep();
		}
		this.openStep = step;
		this.openMessage = message;
	}

	private static Content contentOf(UserMessage message) {
		String text = Objects.requireNonNullElse(message.getText(), "");
		if (SpringAiLine.HAS_PARTS ? MessageParts.isOnlyText(message) : message.getMedia().isEmpty()) {
			return text.isEmpty() ? EMPTY : Content.text(Parts.USER, text);
		}
		List<ObjectNode> parts = SpringAiLine.HAS_PARTS ? MessageParts.toGemini(message, MediaParts::of, (call) -> null)
				: MediaParts.after(text, message.getMedia());
		return parts.isEmpty() ? EMPTY : Content.of(Parts.USER, parts);
	}

	private void closeStep() {
		List<ToolResult> orphans = (this.openStep != null) ? write(this.openStep, this.results) : this.results;
		if (!orphans.isEmpty() && this.contents.isEmpty() && this.rules.cachedContent()) {
			new FunctionResponses(this.steps.cachedCallsFor(orphans), orphans).writeTo(this.contents,
					this.rules.capabilities());
		}
		else if (!orphans.isEmpty()) {
			write(this.steps.callsFor(orphans), orphans);
			this.lostToolMessages = true;
		}
		this.openStep = null;
		this.results.clear();
	}

	// Returns the results that fit none of the step's calls.
	private List<ToolResult> write(ModelStep step, List<ToolResult> results) {
		for (Content content : step.contents()) {
			this.contents.add(content);
		}
		if (step.calls().isEmpty()) {
			return results;
		}
		FunctionResponses responses = new FunctionResponses(step.calls(), results);
		responses.writeTo(this.contents, this.rules.capabilities());
		this.lostToolMessages |= responses.lacksResults();
		return responses.orphans();
	}

	private void finish() {
		if (this.contents.isEmpty()) {
			// Gemini wants a content even when the system instruction says it all.
			this.contents.add(EMPTY);
		}
		if (this.contents.stream().takeWhile(Content::isModel).anyMatch(Content::calls)) {
			this.contents.add(0, NO_START);
		}
		// Gemini looks past empty turns.
		int last = this.contents.size() - 1;
		while (last > 0 && this.contents.get(last).equals(EMPTY)) {
			last--;
		}
		if (this.contents.get(last).isModel() && this.rules.capabilities().has(Capability.REQUIRES_FINAL_USER_TURN)) {
			this.contents.add(CONTINUE);
		}
	}

}
