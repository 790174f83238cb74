package dev.geminitools.chat;

import java.util.List;
import java.util.Map;
import java.util.Objects;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.observation.ChatModelObservationContext;
import org.springframework.core.log.LogMessage;

import dev.geminitools.internal.check.CandidateCheck;
import dev.geminitools.internal.check.Verdict;
import dev.geminitools.internal.execution.CallLimits;
import dev.geminitools.internal.plan.GeminiPrompt;
import dev.geminitools.internal.plan.RefusalRepair;
import dev.geminitools.internal.plan.RequestPlan;
import dev.geminitools.internal.plan.RoundState;
import dev.geminitools.internal.wire.ModelReply;
import dev.geminitools.internal.wire.ReplyCandidate;

/**
 * One round of a turn, for {@code call()} and {@code stream()} alike: sends an attempt,
 * checks the reply, and sends a correction until a reply can go to the application. It
 * blocks, so a stream runs it on a worker thread.
 */
final class Round {

	private static final Log logger = LogFactory.getLog(Round.class);

	private final ModelComponents components;

	private final RoundState state;

	private final RoundResponses responses;

	private final ReplyDelivery delivery;

	Round(ModelComponents components, GeminiPrompt prompt, RoundResponses responses, ReplyDelivery delivery) {
		CallLimits.requireProgress(prompt.earlierRounds());
		this.components = components;
		this.state = new RoundState(components.planner(), prompt, responses.earlierRounds(), components.meters());
		this.responses = responses;
		this.delivery = delivery;
	}

	// Gives the observation the response, or the usage alone if the round fails, so that
	// its token metrics count both.
	ChatResponse run(ChatModelObservationContext observation) {
		ChatResponse response = null;
		try {
			response = converse();
			return response;
		}
		finally {
			response = (response != null) ? response : this.responses.spent(this.state.plan().model());
			if (response != null) {
				observation.setResponse(response);
			}
		}
	}

	private ChatResponse converse() {
		for (int corrected = 0;; corrected++) {
			ModelReply reply = new Sender(this.state, this.delivery, this.responses, this.components).send();
			RequestPlan plan = this.state.plan();
			this.components.retirements().read(plan.capabilities().model(), reply.modelStatus());
			Map<ReplyCandidate, Verdict> verdicts = this.delivery.judge(reply,
					new CandidateCheck(plan, this.components.validateArguments(), this.components.validateOutput()));
			ReplyCandidate first = reply.candidates().iterator().next();
			Verdict verdict = Objects.requireNonNull(verdicts.get(first));
			boolean lastTry = corrected >= this.components.maxCorrections();
			if (!this.delivery.settles(verdicts.values())) {
				if (!lastTry || !isEmptyText(verdict, plan)) {
					correct(first, verdict, lastTry);
					continue;
				}
				logger.warn("Gemini's answer is empty, and gemini-tools.max-corrections is used up.");
				verdicts.put(first, new Verdict.Accepted(first.text(), List.of()));
			}
			return this.delivery.respond(reply, verdicts, plan, this.state.corrections());
		}
	}

	private static boolean isEmptyText(Verdict verdict, RequestPlan plan) {
		return verdict instanceof Verdict.Correctable correctable && correctable.fault() == Verdict.Fault.EMPTY
				&& !plan.output().isTyped();
	}

	private void correct(ReplyCandidate candidate, Verdict verdict, boolean lastTry) {
		if (verdict instanceof Verdict.Failed failed) {
			throw failed.failure();
		}
		Verdict.Correctable correctable = (Verdict.Correctable) verdict;
		if (lastTry || this.delivery.cancellation().isCancelled() || !this.delivery.withdraw(candidate, correctable)) {
			throw correctable.failure();
		}
		logger.debug(LogMessage.format("Asking Gemini again (%s): %s", correctable.fault(),
				correctable.feedback().get(correctable.feedback().size() - 1)));
		this.components.meters().corrected(correctable.fault());
		this.state.correct(correctable.feedback());
		if (correctable.fault() == Verdict.Fault.ANSWER) {
			this.state.forbidCalls();
		}
		if ("MISSING_THOUGHT_SIGNATURE".equals(candidate.finishReason())) {
			this.state.repair(RefusalRepair.MISSING_SIGNATURE);
		}
	}

}
