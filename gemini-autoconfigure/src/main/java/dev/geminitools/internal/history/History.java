package dev.geminitools.internal.history;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.MessageType;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.content.Media;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.GeminiBackend;
import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.declaration.Toolset;
import dev.geminitools.internal.support.Json;

/**
 * A prompt's messages as a system instruction and contents that Gemini accepts.
 */
public final class History {

	private static final String NO_SIGNATURE = "skip_thought_signature_validator";

	private static final String NO_SIGNATURE_ENCODED = Base64.getEncoder()
		.encodeToString(NO_SIGNATURE.getBytes(StandardCharsets.US_ASCII));

	private final HistoryRules rules;

	private final GeminiCapabilities capabilities;

	private final Function<List<Media>, List<JsonNode>> mediaParts;

	private final AssistantSteps steps;

	private final List<JsonNode> systemParts = new ArrayList<>();

	private final List<JsonNode> contents = new ArrayList<>();

	private final List<ToolResult> results = new ArrayList<>();

	private @Nullable ModelStep openStep;

	private int openCandidate;

	private boolean serverSideParts;

	private History(HistoryRules rules, Toolset toolset, Function<List<Media>, List<JsonNode>> mediaParts) {
		this.rules = rules;
		this.capabilities = rules.capabilities();
		this.mediaParts = mediaParts;
		this.steps = new AssistantSteps(rules, toolset, mediaParts);
	}

	public static History of(List<Message> messages, GeminiCapabilities capabilities, Toolset toolset,
			Function<List<Media>, List<JsonNode>> mediaParts) {
		return of(messages, new HistoryRules(capabilities, false, false), toolset, mediaParts);
	}

	public static History of(List<Message> messages, HistoryRules rules, Toolset toolset,
			Function<List<Media>, List<JsonNode>> mediaParts) {
		History history = new History(rules, toolset, mediaParts);
		messages.forEach(history::add);
		history.closeStep();
		history.finish();
		return history;
	}

	public @Nullable JsonNode systemInstruction() {
		return this.systemParts.isEmpty() ? null : Parts.content(Parts.USER, this.systemParts);
	}

	public List<JsonNode> contents() {
		return this.contents;
	}

	// The JSON array as consecutive pieces of UTF-8, which must not be changed.
	public List<byte[]> contents(List<JsonNode> corrections) {
		return List.of(Json.bytes(Json.array(this.contents).addAll(corrections)));
	}

	public boolean hasServerSideParts() {
		return this.serverSideParts;
	}

	// Gives a turn's first call the signature that Gemini accepts in place of a missing
	// one.
	public static List<JsonNode> signed(List<JsonNode> parts, GeminiCapabilities capabilities) {
		if (capabilities.has(Capability.REQUIRES_THOUGHT_SIGNATURES)) {
			String placeholder = placeholder(capabilities);
			// Gemini signs only the first of parallel calls.
			parts.stream()
				.filter(Parts::isCall)
				.findFirst()
				.filter((call) -> !call.hasNonNull(Parts.SIGNATURE))
				.ifPresent((call) -> ((ObjectNode) call).put(Parts.SIGNATURE, placeholder));
		}
		return parts;
	}

	// Each backend is known to take the placeholder in this form.
	private static String placeholder(GeminiCapabilities capabilities) {
		return (capabilities.backend() != GeminiBackend.VERTEX_AI) ? NO_SIGNATURE_ENCODED : NO_SIGNATURE;
	}

	private void add(Message message) {
		if (message instanceof ToolResponseMessage tool) {
			this.results.addAll(ToolResult.from(tool));
		}
		else if (message instanceof AssistantMessage assistant) {
			addAssistant(assistant);
		}
		else if (message.getMessageType() == MessageType.SYSTEM) {
			if (StringUtils.hasText(message.getText())) {
				this.systemParts.add(Parts.text(message.getText()));
			}
		}
		else if (message instanceof UserMessage user) {
			closeStep();
			addUser(user);
		}
		else {
			throw new GeminiRequestException("Gemini has no role for a message of " + message.getClass());
		}
	}

	private void addAssistant(AssistantMessage message) {
		ModelStep step = this.steps.of(message);
		if (step.isEmpty()) {
			return;
		}
		int candidate = new SpringAiMetadata(message).candidateIndex();
		// A memory stores every candidate of a reply. The conversation went on with the
		// first that has calls to run, or else with the first.
		if (this.openStep != null && this.results.isEmpty() && 0 <= this.openCandidate
				&& this.openCandidate < candidate) {
			if (this.openStep.runsTools() || !step.runsTools()) {
				return;
			}
		}
		else {
			closeStep();
		}
		this.openStep = step;
		this.openCandidate = candidate;
	}

	private void addUser(UserMessage message) {
		String text = Objects.requireNonNullElse(message.getText(), "");
		List<JsonNode> parts = new ArrayList<>(1);
		if (!text.isEmpty() || message.getMedia().isEmpty()) {
			parts.add(Parts.text(text));
		}
		if (!message.getMedia().isEmpty()) {
			parts.addAll(this.mediaParts.apply(message.getMedia()));
		}
		this.contents.add(Parts.content(Parts.USER, parts));
	}

	private void closeStep() {
		List<ToolResult> orphans = this.results;
		if (this.openStep != null) {
			orphans = this.results.isEmpty() ? orphans : this.openStep.accept(this.results);
			write(this.openStep);
			this.openStep = null;
		}
		if (!orphans.isEmpty() && this.contents.isEmpty() && this.rules.cachedContent()) {
			append(Parts.USER, this.steps.cachedCallsFor(orphans).responses());
		}
		else if (!orphans.isEmpty()) {
			write(this.steps.callsFor(orphans));
		}
		this.results.clear();
	}

	private void write(ModelStep step) {
		for (JsonNode content : step.corrections) {
			append(Json.string(content, "role"), List.copyOf(content.path("parts").values()));
		}
		append(Parts.MODEL, step.hasCalls() ? signed(step.parts, this.capabilities) : step.parts);
		if (step.hasCalls()) {
			append(Parts.USER, step.responses());
		}
	}

	// A call must directly follow a user content, so model contents in a row become one.
	private void append(String role, List<JsonNode> parts) {
		for (JsonNode part : parts) {
			this.serverSideParts |= Parts.isServerSide(part);
			if (this.rules.replaceSignatures() && part.has(Parts.SIGNATURE)) {
				((ObjectNode) part).put(Parts.SIGNATURE, placeholder(this.capabilities));
			}
		}
		if (Parts.MODEL.equals(role) && endsWithModel()) {
			((ArrayNode) this.contents.get(this.contents.size() - 1).path("parts")).addAll(parts);
		}
		else {
			this.contents.add(Parts.content(role, parts));
		}
	}

	private boolean endsWithModel() {
		return !this.contents.isEmpty()
				&& Parts.MODEL.equals(Json.string(this.contents.get(this.contents.size() - 1), "role"));
	}

	private void finish() {
		if (this.contents.isEmpty()) {
			// Gemini wants a content even when the system instruction says it all.
			this.contents.add(Parts.userContent(""));
		}
		if (this.contents.get(0).path("parts").valueStream().anyMatch(Parts::isCall)) {
			this.contents.add(0, Parts.userContent("(The start of this conversation is not on record.)"));
		}
		if (endsWithModel() && this.capabilities.has(Capability.REQUIRES_FINAL_USER_TURN)) {
			this.contents.add(Parts.userContent("Continue."));
		}
	}

}
