package dev.geminitools.chat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.metadata.PromptMetadata;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.support.UsageCalculator;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.check.Verdict;
import dev.geminitools.internal.execution.LoopRound;
import dev.geminitools.internal.findings.Findings;
import dev.geminitools.internal.findings.FindingsReader;
import dev.geminitools.internal.findings.StoredFindings;
import dev.geminitools.internal.history.ModelTurn;
import dev.geminitools.internal.plan.RequestPlan;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.wire.ModelReply;
import dev.geminitools.internal.wire.ReplyCandidate;
import dev.geminitools.internal.wire.TokenUsage;

/**
 * Makes one round's response and chunks, with the findings and usage that led up to them.
 */
final class RoundResponses {

	private final LoopRound round;

	private final List<AssistantMessage> earlierRounds;

	private final TokenUsage usage;

	private final boolean streamed;

	private final Generations generations;

	private final List<Findings> rejectedFindings = new ArrayList<>();

	private final int earlierText;

	private @Nullable ModelTurn firstTurn;

	RoundResponses(LoopRound round, TokenUsage usage, boolean streamed) {
		this.round = round;
		this.earlierRounds = round.earlierRounds();
		this.usage = usage;
		this.streamed = streamed;
		this.generations = new Generations(this.earlierRounds);
		this.earlierText = this.earlierRounds.stream()
			.mapToInt((earlier) -> Objects.requireNonNullElse(earlier.getText(), "").length())
			.sum();
	}

	List<AssistantMessage> earlierRounds() {
		return this.earlierRounds;
	}

	// Null when the parts hold nothing to show. The caller passes only answer text that
	// the subscriber may see.
	@Nullable ChatResponse chunk(List<JsonNode> parts, ModelReply reply) {
		Generation delta = this.generations.delta(parts);
		return (delta != null) ? new ChatResponse(List.of(delta), metadata(reply).build()) : null;
	}

	// Keeps the findings of a candidate that is asked for again, so that the round's
	// response includes them.
	void reject(ReplyCandidate candidate, int shownBefore) {
		this.rejectedFindings.add(findingsOf(candidate, shownBefore));
	}

	// In a stream, shown is all the text that the subscriber has had in this round, and
	// shownBefore is the length of the part that came from rejected attempts.
	ChatResponse whole(ModelReply reply, Map<ReplyCandidate, Verdict> verdicts, RequestPlan plan,
			List<JsonNode> corrections, @Nullable String shown, int shownBefore) {
		List<Generation> generations = new ArrayList<>();
		List<Generation> rejected = new ArrayList<>();
		verdicts.forEach((candidate, verdict) -> {
			if (verdict instanceof Verdict.Accepted accepted) {
				String text = (shown != null && generations.isEmpty()) ? shown : accepted.text();
				ModelTurn turn = new ModelTurn(ModelTurn.originOf(plan.capabilities()), corrections, candidate.parts(),
						text, accepted.calls());
				this.firstTurn = generations.isEmpty() ? turn : this.firstTurn;
				List<Findings> findings = new ArrayList<>(this.rejectedFindings);
				findings.add(findingsOf(candidate, shownBefore));
				generations.add(this.generations.accepted(candidate, turn, Findings.join(findings)));
			}
			else {
				rejected.add(Generations.rejected(candidate));
			}
		});
		generations.addAll(rejected);
		ChatResponseMetadata.Builder metadata = metadata(reply);
		// The findings are copied to the response's metadata, because a returnDirect tool
		// replaces the generations.
		Generation first = generations.get(0);
		Object findings = first.getMetadata().containsKey(StoredFindings.METADATA_KEY)
				? first.getMetadata().get(StoredFindings.METADATA_KEY)
				: first.getOutput().getMetadata().get(StoredFindings.METADATA_KEY);
		if (findings != null) {
			metadata.keyValue(StoredFindings.METADATA_KEY, findings);
			if (this.streamed && first.getOutput().hasToolCalls()) {
				// In a stream, a returnDirect tool's response is built from Spring AI's
				// aggregate, which drops every key but keeps the prompt metadata.
				metadata.promptMetadata(PromptMetadata.of(PromptMetadata.PromptFilterMetadata.from(0, findings)));
			}
		}
		verdicts.keySet()
			.stream()
			.filter((candidate) -> verdicts.get(candidate) instanceof Verdict.Accepted)
			.findFirst()
			.ifPresent((candidate) -> metadata.keyValue(RawReply.METADATA_KEY, new RawReply(reply, candidate.index)));
		// Spring AI's sum of the rounds keeps only prompt, completion and total tokens,
		// so the full usage gets a key of its own.
		metadata.keyValue(GeminiResponse.USAGE_KEY, this.round.loop().spending().usage());
		return this.round.handOut(new ChatResponse(generations, metadata.build()), plan.output().isTyped());
	}

	// A stream's last chunk.
	ChatResponse closing(ChatResponse whole) {
		List<Generation> closing = new ArrayList<>(whole.getResults());
		closing.set(0, this.generations.closing(closing.get(0), Objects.requireNonNull(this.firstTurn)));
		if (!closing.get(0).getOutput().hasToolCalls()) {
			// Spring AI runs only the first candidate's calls, but hides a chunk in which
			// any candidate has calls.
			closing.removeIf((other) -> other.getOutput().hasToolCalls());
		}
		return new ChatResponse(closing, whole.getMetadata());
	}

	// Throws if the budget is used up.
	void startAttempt() {
		this.round.startRequest();
	}

	// Adds an attempt's tokens to the usage, also if its reply is then rejected.
	void spend(ModelReply reply) {
		this.usage.add(reply.takeUsage());
		this.round.spent(this.usage.with(Json.object()));
	}

	// What a round that failed has cost, or null when that is nothing.
	@Nullable ChatResponse spent(String model) {
		Usage total = this.usage.with(Json.object());
		return UsageCalculator.isEmpty(total) ? null
				: new ChatResponse(List.of(), ChatResponseMetadata.builder().model(model).usage(total).build());
	}

	private Findings findingsOf(ReplyCandidate candidate, int shownBefore) {
		Findings own = FindingsReader.read(candidate, this.streamed);
		return this.streamed ? own.shiftedBy(this.earlierText + shownBefore) : own;
	}

	private ChatResponseMetadata.Builder metadata(ModelReply reply) {
		Usage soFar = this.usage.with(reply.usage());
		this.round.spent(soFar);
		return ChatResponseMetadata.builder().id(reply.id()).model(reply.model()).usage(soFar);
	}

}
