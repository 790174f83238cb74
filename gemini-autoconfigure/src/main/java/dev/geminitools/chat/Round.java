package dev.geminitools.chat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.retry.TransientAiException;
import org.springframework.core.log.LogMessage;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiApiException;
import dev.geminitools.internal.check.CandidateCheck;
import dev.geminitools.internal.check.Verdict;
import dev.geminitools.internal.history.ModelTurn;
import dev.geminitools.internal.plan.GeminiPrompt;
import dev.geminitools.internal.plan.RequestPlan;
import dev.geminitools.internal.plan.SchemaBlame;
import dev.geminitools.internal.transport.Cancellation;
import dev.geminitools.internal.transport.Retries;
import dev.geminitools.internal.wire.GeminiRequest;
import dev.geminitools.internal.wire.ModelReply;
import dev.geminitools.internal.wire.ReplyCandidate;
import dev.geminitools.internal.wire.TokenUsage;

/**
 * One round of a conversation, as a call or a stream: send, read, check, and ask again
 * until the reply can go to the application. It blocks.
 */
final class Round {

	private static final Log logger = LogFactory.getLog(Round.class);

	private final Engine engine;

	private final GeminiPrompt prompt;

	private final Cancellation cancellation;

	private final @Nullable StreamOutput stream;

	private final TokenUsage usage;

	private final List<JsonNode> corrections = new ArrayList<>();

	private RequestPlan plan;

	private Findings findings = Findings.NONE;

	Round(Engine engine, GeminiPrompt prompt, Cancellation cancellation, @Nullable Consumer<ChatResponse> subscriber) {
		this.engine = engine;
		this.prompt = prompt;
		this.cancellation = cancellation;
		this.usage = engine.newUsage(prompt.options());
		this.plan = engine.plan(prompt);
		this.stream = (subscriber != null) ? new StreamOutput(subscriber, this.plan.output(), engine.validateOutput())
				: null;
	}

	// Returns the whole response. A subscriber has had it in chunks by then.
	ChatResponse run() {
		int earlierText = 0;
		boolean afterCalls = false;
		for (Message message : this.prompt.earlierRounds()) {
			if (!(message instanceof AssistantMessage assistant)) {
				afterCalls = false;
			}
			else if (!afterCalls) {
				// Between calls and their results lie only candidates that were not used.
				afterCalls = assistant.hasToolCalls();
				this.findings = Findings.from(message.getMetadata().get(Findings.METADATA_KEY));
				earlierText += Objects.requireNonNullElse(message.getText(), "").length();
			}
		}
		for (int corrected = 0;; corrected++) {
			int textBefore = earlierText + deliveredText().length();
			ModelReply reply = send();
			ReplyCandidate first = reply.candidates().iterator().next();
			if (this.stream != null) {
				this.stream.requireNoAnswerBefore(first);
			}
			CandidateCheck check = new CandidateCheck(this.plan, this.engine.validateArguments(),
					this.engine.validateOutput());
			Map<ReplyCandidate, Verdict> verdicts = new LinkedHashMap<>();
			reply.candidates().forEach((candidate) -> verdicts.put(candidate, check.check(candidate)));
			if (isSettled(verdicts.values())) {
				return respond(reply, verdicts, textBefore);
			}
			correct(Objects.requireNonNull(verdicts.get(first)), corrected);
			this.usage.add(reply.usage());
			this.findings = findingsWith(first, textBefore);
		}
	}

	// A stream has shown its first candidate, so no other can stand in for it.
	private boolean isSettled(Collection<Verdict> verdicts) {
		return verdicts.stream()
			.limit((this.stream != null) ? 1 : verdicts.size())
			.anyMatch(Verdict.Accepted.class::isInstance);
	}

	private ModelReply send() {
		GeminiRequest request = this.plan.toRequest(this.corrections);
		Retries.Budget budget = this.engine.retries().start();
		while (true) {
			try {
				return attempt(request);
			}
			catch (TransientAiException ex) {
				if ((this.stream != null && this.stream.attemptDelivered())
						|| !budget.awaitRetry(ex, this.cancellation)) {
					throw ex;
				}
			}
			catch (GeminiApiException ex) {
				throw SchemaBlame.assign(ex, this.plan.toolset());
			}
		}
	}

	private ModelReply attempt(GeminiRequest request) {
		StreamOutput stream = this.stream;
		ModelReply reply = new ModelReply(request.model(), stream != null);
		if (stream != null) {
			stream.startAttempt();
			this.engine.transport()
				.stream(request, this.cancellation,
						(chunk) -> stream.deliver(reply.add(chunk), () -> metadata(reply).build()));
		}
		else {
			reply.add(this.engine.transport().call(request));
		}
		reply.requireComplete();
		return reply;
	}

	private void correct(Verdict verdict, int corrected) {
		if (verdict instanceof Verdict.Failed failed) {
			throw failed.failure();
		}
		Verdict.Correctable correctable = (Verdict.Correctable) verdict;
		// A second answer cannot take back the text of the first.
		boolean answerIsOut = this.plan.output().isTyped() && !deliveredText().isBlank()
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

	private ChatResponse respond(ModelReply reply, Map<ReplyCandidate, Verdict> verdicts, int textBefore) {
		List<Generation> generations = new ArrayList<>();
		List<Generation> rejected = new ArrayList<>();
		verdicts.forEach((candidate, verdict) -> {
			if (verdict instanceof Verdict.Accepted accepted) {
				String text = (this.stream != null && generations.isEmpty())
						? this.stream.finishText(accepted, () -> metadata(reply).build()) : accepted.text();
				ModelTurn turn = new ModelTurn(ModelTurn.originOf(this.plan.capabilities()), this.corrections,
						candidate.parts(), text, accepted.calls());
				generations.add(Generations.accepted(candidate, turn, findingsWith(candidate, textBefore)));
			}
			else {
				rejected.add(Generations.rejected(candidate));
			}
		});
		generations.addAll(rejected);
		ChatResponseMetadata.Builder metadata = metadata(reply);
		Object findings = generations.get(0).getOutput().getMetadata().get(Findings.METADATA_KEY);
		if (findings != null) {
			metadata.keyValue(Findings.METADATA_KEY, findings);
		}
		ChatResponse whole = new ChatResponse(generations, metadata.build());
		if (this.stream != null) {
			this.stream.close(whole);
		}
		return whole;
	}

	private String deliveredText() {
		return (this.stream != null) ? this.stream.deliveredText() : "";
	}

	private Findings findingsWith(ReplyCandidate candidate, int textBefore) {
		Findings own = FindingsReader.read(candidate, this.stream != null);
		return this.findings.and((this.stream != null) ? own.shiftedBy(textBefore) : own);
	}

	private ChatResponseMetadata.Builder metadata(ModelReply reply) {
		return ChatResponseMetadata.builder().id(reply.id()).model(reply.model()).usage(this.usage.with(reply.usage()));
	}

}
