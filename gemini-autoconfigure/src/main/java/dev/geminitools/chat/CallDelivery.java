package dev.geminitools.chat;

import java.util.Collection;
import java.util.List;
import java.util.Map;

import org.springframework.ai.chat.model.ChatResponse;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.check.CandidateCheck;
import dev.geminitools.internal.check.Verdict;
import dev.geminitools.internal.plan.RequestPlan;
import dev.geminitools.internal.transport.Cancellation;
import dev.geminitools.internal.transport.GeminiTransport;
import dev.geminitools.internal.wire.Continuation;
import dev.geminitools.internal.wire.GeminiRequest;
import dev.geminitools.internal.wire.ModelReply;
import dev.geminitools.internal.wire.ReplyCandidate;

/**
 * Hands a round's reply over whole, so nothing is out before it has been accepted.
 */
record CallDelivery(GeminiTransport transport, RoundResponses responses,
		Cancellation cancellation) implements ReplyDelivery {

	@Override
	public Continuation startReply(RequestPlan plan) {
		return new Continuation(plan.model(), false);
	}

	@Override
	public void attempt(GeminiRequest request, Continuation reply) {
		reply.add(this.transport.call(request));
	}

	@Override
	public boolean canResume() {
		return true;
	}

	@Override
	public boolean isUntouched() {
		return true;
	}

	@Override
	public Map<ReplyCandidate, Verdict> judge(ModelReply reply, CandidateCheck check) {
		return check.checkAll(reply, "");
	}

	@Override
	public boolean settles(Collection<Verdict> verdicts) {
		return verdicts.stream().anyMatch(Verdict.Accepted.class::isInstance);
	}

	@Override
	public boolean withdraw(ReplyCandidate candidate, Verdict.Correctable verdict) {
		this.responses.reject(candidate, 0);
		return true;
	}

	@Override
	public ChatResponse respond(ModelReply reply, Map<ReplyCandidate, Verdict> verdicts, RequestPlan plan,
			List<JsonNode> corrections) {
		return this.responses.whole(reply, verdicts, plan, corrections, null, 0);
	}

}
