package dev.geminitools.chat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.content.Media;
import org.springframework.core.log.LogMessage;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiApiException;
import dev.geminitools.history.ModelTurn;
import dev.geminitools.history.Parts;
import dev.geminitools.json.Json;
import dev.geminitools.output.OutputMode;
import dev.geminitools.transport.Cancellation;
import dev.geminitools.transport.GeminiRequest;

/**
 * One round of a conversation, as a call or a stream: send, read, check, and ask again
 * until the reply can go to the application. It blocks.
 */
final class Round {

	private static final Log logger = LogFactory.getLog(Round.class);

	private final Engine engine;

	private final GeminiPrompt prompt;

	private final Cancellation cancellation;

	private final @Nullable Consumer<ChatResponse> subscriber;

	private final TokenUsage usage;

	private final List<JsonNode> corrections = new ArrayList<>();

	private final StringBuilder deliveredText = new StringBuilder();

	private RequestPlan plan;

	private Findings findings = Findings.NONE;

	private int earlierTextLength;

	private boolean attemptDelivered;

	private boolean thoughtsDelivered;

	Round(Engine engine, GeminiPrompt prompt, Cancellation cancellation, @Nullable Consumer<ChatResponse> subscriber) {
		this.engine = engine;
		this.prompt = prompt;
		this.cancellation = cancellation;
		this.subscriber = subscriber;
		this.usage = engine.newUsage(prompt.options());
		this.plan = engine.plan(prompt);
	}

	// Returns the whole response. A subscriber has had it in chunks by then.
	ChatResponse run() {
		for (Message message : this.prompt.earlierRounds()) {
			if (message instanceof AssistantMessage) {
				this.findings = Findings.from(message.getMetadata().get(Findings.METADATA_KEY));
				this.earlierTextLength += Objects.requireNonNullElse(message.getText(), "").length();
			}
		}
		for (int corrected = 0;; corrected++) {
			int textBefore = this.earlierTextLength + this.deliveredText.length();
			Reply reply = send();
			CandidateCheck check = new CandidateCheck(this.plan, this.engine.validateArguments(),
					this.engine.validateOutput());
			Map<ReplyCandidate, Verdict> verdicts = new LinkedHashMap<>();
			reply.candidates().forEach((candidate) -> verdicts.put(candidate, check.check(candidate)));
			if (isSettled(verdicts.values())) {
				return respond(reply, verdicts, textBefore);
			}
			ReplyCandidate first = reply.candidates().iterator().next();
			correct(Objects.requireNonNull(verdicts.get(first)), corrected);
			this.usage.add(reply.usage());
			this.findings = findingsWith(first, textBefore);
		}
	}

	// A stream has shown its first candidate, so no other can stand in for it.
	private boolean isSettled(Collection<Verdict> verdicts) {
		return verdicts.stream().limit(isStream() ? 1 : verdicts.size()).anyMatch(Verdict.Accepted.class::isInstance);
	}

	private Reply send() {
		GeminiRequest request = this.plan.toRequest(this.corrections);
		this.attemptDelivered = false;
		try {
			return this.engine.retries().run(() -> attempt(request), () -> !this.attemptDelivered, this.cancellation);
		}
		catch (GeminiApiException ex) {
			throw SchemaBlame.assign(ex, this.plan.toolset());
		}
	}

	private Reply attempt(GeminiRequest request) {
		Reply reply = new Reply(request.model(), isStream());
		if (isStream()) {
			this.engine.transport().stream(request, this.cancellation, (chunk) -> deliver(reply.add(chunk), reply));
		}
		else {
			reply.add(this.engine.transport().call(request));
		}
		reply.requireComplete();
		return reply;
	}

	private void deliver(List<JsonNode> parts, Reply reply) {
		// In tool mode the answer is the only text, and it comes at the end.
		String text = (this.plan.output().mode() != OutputMode.TOOL) ? Parts.answerText(parts) : "";
		String thought = parts.stream()
			.filter(Parts::isThought)
			.map((part) -> Json.string(part, "text"))
			.collect(Collectors.joining());
		List<Media> media = Generations.media(parts);
		if (!text.isEmpty() || !thought.isEmpty() || !media.isEmpty()) {
			this.attemptDelivered = true;
			this.thoughtsDelivered |= !thought.isEmpty();
			this.deliveredText.append(text);
			emit(List.of(Generations.delta(text, thought, media)), metadata(reply).build());
		}
	}

	private void correct(Verdict verdict, int corrected) {
		if (verdict instanceof Verdict.Failed failed) {
			throw failed.failure();
		}
		Verdict.Correctable correctable = (Verdict.Correctable) verdict;
		// A second answer cannot take back the text of the first.
		boolean answerIsOut = this.plan.output().isTyped() && !this.deliveredText.toString().isBlank()
				&& (correctable.fault() == Verdict.Fault.ANSWER || correctable.fault() == Verdict.Fault.MALFORMED_CALL);
		if (corrected >= this.engine.maxCorrections() || answerIsOut || this.cancellation.isCancelled()) {
			throw correctable.failure();
		}
		logger.debug(LogMessage.format("Asking Gemini again (%s): %s", correctable.fault().tag(),
				correctable.feedback().get(correctable.feedback().size() - 1)));
		this.engine.meters().corrected(correctable.fault().tag());
		this.corrections.addAll(correctable.feedback());
		if (correctable.fault() == Verdict.Fault.ANSWER) {
			this.plan = this.plan.withoutCalls();
		}
	}

	private ChatResponse respond(Reply reply, Map<ReplyCandidate, Verdict> verdicts, int textBefore) {
		List<Generation> generations = new ArrayList<>();
		List<Generation> rejected = new ArrayList<>();
		verdicts.forEach((candidate, verdict) -> {
			if (verdict instanceof Verdict.Accepted accepted) {
				String text = (isStream() && generations.isEmpty()) ? finishText(accepted, reply) : accepted.text();
				ModelTurn turn = new ModelTurn(ModelTurn.originOf(this.plan.capabilities()), this.corrections,
						candidate.parts(), text, accepted.calls());
				generations.add(Generations.accepted(candidate, turn, findingsWith(candidate, textBefore)));
			}
			else {
				rejected.add(Generations.rejected(candidate));
			}
		});
		generations.addAll(rejected);
		ChatResponseMetadata.Builder builder = metadata(reply);
		Object findings = generations.get(0).getOutput().getMetadata().get(Findings.METADATA_KEY);
		ChatResponseMetadata metadata = ((findings != null) ? builder.keyValue(Findings.METADATA_KEY, findings)
				: builder)
			.build();
		if (isStream()) {
			List<Generation> closing = new ArrayList<>(generations);
			closing.set(0, Generations.closing(generations.get(0), this.thoughtsDelivered));
			emit(closing, metadata);
		}
		return new ChatResponse(generations, metadata);
	}

	// Returns all the text that the subscriber has had in this round.
	private String finishText(Verdict.Accepted accepted, Reply reply) {
		if (this.plan.output().mode() == OutputMode.TOOL
				&& accepted.calls().stream().allMatch((call) -> call.toolCall() == null)) {
			this.deliveredText.append(accepted.text());
			emit(List.of(Generations.delta(accepted.text(), "", List.of())), metadata(reply).build());
		}
		return this.deliveredText.toString();
	}

	private Findings findingsWith(ReplyCandidate candidate, int textBefore) {
		Findings own = FindingsReader.read(candidate, isStream());
		return this.findings.and(isStream() ? own.shiftedBy(textBefore) : own);
	}

	private ChatResponseMetadata.Builder metadata(Reply reply) {
		return ChatResponseMetadata.builder().id(reply.id()).model(reply.model()).usage(this.usage.with(reply.usage()));
	}

	private void emit(List<Generation> generations, ChatResponseMetadata metadata) {
		Objects.requireNonNull(this.subscriber).accept(new ChatResponse(generations, metadata));
	}

	private boolean isStream() {
		return this.subscriber != null;
	}

}
