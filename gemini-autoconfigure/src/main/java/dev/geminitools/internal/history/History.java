package dev.geminitools.internal.history;

import java.util.ArrayList;
import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.MessageType;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

import dev.geminitools.capability.Capability;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.declaration.Toolset;
import dev.geminitools.internal.springai21.MessageParts;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.support.SpringAiLine;

/**
 * A prompt's messages as a system instruction and contents that Gemini accepts.
 */
public final class History {

	private static final Content NO_START = Content.text(Parts.USER,
			"(The start of this conversation is not on record.)");

	private static final Content CONTINUE = Content.text(Parts.USER, "Continue.");

	private final HistoryRules rules;

	private final HistoryCache cache;

	private final CallParts callParts;

	private final UserContents userContents;

	private final AssistantSteps steps;

	private final ResultReader resultReader;

	private final List<JsonNode> systemParts = new ArrayList<>();

	private final List<Content> contents = new ArrayList<>();

	private final List<ToolResult> results = new ArrayList<>();

	private @Nullable ModelStep openStep;

	private @Nullable AssistantMessage openMessage;

	private boolean lostToolMessages;

	private History(List<Message> messages, HistoryRules rules, Toolset toolset, HistoryCache cache) {
		this.rules = rules;
		this.cache = cache;
		this.callParts = new CallParts(toolset);
		this.steps = new AssistantSteps(rules, this.callParts, cache);
		this.resultReader = new ResultReader(messages, rules);
		this.userContents = new UserContents(rules.capabilities().backend());
	}

	public static History of(List<Message> given, HistoryRules rules, Toolset toolset, HistoryCache cache) {
		List<Message> messages = new ArrayList<>(given);
		History history = new History(messages, rules, toolset, cache);
		for (int i = 0; i < messages.size(); i++) {
			history.add(messages.get(i), i);
		}
		history.closeStep();
		history.finish();
		RequestSize.require(history.size(), rules.capabilities().backend());
		return history;
	}

	// On Spring AI 2.1, setting a message's text would merge the texts between its media.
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

	private long size() {
		long size = 0;
		for (JsonNode part : this.systemParts) {
			size += Json.string(part, "text").length();
		}
		for (Content content : this.contents) {
			size += content.size();
		}
		return size;
	}

	private void add(Message message, int position) {
		if (message instanceof AssistantMessage assistant) {
			addAssistant(assistant);
		}
		else if (message instanceof UserMessage user) {
			closeStep();
			this.contents.add(this.userContents.of(user));
			this.lostToolMessages = false;
		}
		else if (message instanceof ToolResponseMessage responses) {
			this.results.addAll(this.resultReader.of(responses, position));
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

	private void closeStep() {
		List<ToolResult> orphans = (this.openStep != null) ? write(this.openStep, this.results) : this.results;
		if (!orphans.isEmpty() && this.contents.isEmpty() && this.rules.cachedContent()) {
			new FunctionResponses(cachedCallsFor(orphans), orphans).writeTo(this.contents, this.rules.capabilities(),
					this.cache);
		}
		else if (!orphans.isEmpty()) {
			write(standInCallsFor(orphans), orphans);
			this.lostToolMessages = true;
		}
		this.openStep = null;
		this.results.clear();
	}

	// Stands in for calls that a memory dropped, so that their results stay tool results
	// rather than become the user's words.
	private ModelStep standInCallsFor(List<ToolResult> results) {
		StepDraft step = new StepDraft();
		results.stream().map(History::callFor).forEach((call) -> step.addCall(this.callParts.of(call), call, null));
		return step.write(this.rules);
	}

	// Gemini's cached content holds the calls of these results, under their ids.
	private List<ModelStep.Call> cachedCallsFor(List<ToolResult> results) {
		return results.stream()
			.map(History::callFor)
			.map((call) -> ModelStep.Call.of(CallParts.withId(this.callParts.of(call), call), call, null))
			.toList();
	}

	private static AssistantMessage.ToolCall callFor(ToolResult result) {
		return new AssistantMessage.ToolCall(result.id(), "function", result.name(), "");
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
		responses.writeTo(this.contents, this.rules.capabilities(), this.cache);
		this.lostToolMessages |= responses.lacksResults();
		return responses.orphans();
	}

	private void finish() {
		if (this.contents.isEmpty()) {
			this.contents.add(this.userContents.forPromptWithoutOne(!this.systemParts.isEmpty()));
		}
		if (this.contents.stream().takeWhile(Content::isModel).anyMatch(Content::calls)) {
			this.contents.add(0, NO_START);
		}
		// Gemini ignores empty user contents when it checks who spoke last.
		int last = this.contents.size() - 1;
		while (last > 0 && this.contents.get(last).equals(UserContents.EMPTY)) {
			last--;
		}
		if (this.contents.get(last).isModel() && this.rules.capabilities().has(Capability.REQUIRES_FINAL_USER_TURN)) {
			this.contents.add(CONTINUE);
		}
	}

}
