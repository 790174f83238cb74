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
import dev.geminitools.internal.wire.Continuation;
import dev.geminitools.internal.wire.GeminiRequest;
import dev.geminitools.internal.wire.ModelReply;
import dev.geminitools.internal.wire.ReplyCandidate;

/**
 * How a round's reply is fetched and handed over: whole, or as a stream.
 */
interface ReplyDelivery {

	Cancellation cancellation();

	// Prepares for a reply to this plan, which can take several attempts.
	Continuation startReply(RequestPlan plan);

	// Makes one attempt, and adds what arrives to the reply.
	void attempt(GeminiRequest request, Continuation reply);

	// Whether another attempt would repeat nothing that the application has seen.
	boolean canResume();

	// Whether the application has seen nothing of this round.
	boolean isUntouched();

	// The verdicts on the candidates, in their order.
	Map<ReplyCandidate, Verdict> judge(ModelReply reply, CandidateCheck check);

	// Whether one of the verdicts lets the round end.
	boolean settles(Collection<Verdict> verdicts);

	// Prepares to replace a rejected candidate. Returns false when the application has
	// seen too much of it for a correction.
	boolean withdraw(ReplyCandidate candidate, Verdict.Correctable verdict);

	ChatResponse respond(ModelReply reply, Map<ReplyCandidate, Verdict> verdicts, RequestPlan plan,
			List<JsonNode> corrections);

}
