package dev.geminitools.chat;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.internal.check.CandidateCheck;
import dev.geminitools.internal.check.Verdict;
import dev.geminitools.internal.history.Parts;
import dev.geminitools.internal.plan.RequestPlan;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.transport.Cancellation;
import dev.geminitools.internal.wire.Continuation;
import dev.geminitools.internal.wire.GeminiRequest;
import dev.geminitools.internal.wire.ModelReply;
import dev.geminitools.internal.wire.ReplyCandidate;
import dev.geminitools.internal.wire.StreamNote;
import dev.geminitools.output.OutputMode;

/**
 * Hands a round's reply to a subscriber as it arrives, and knows what is out already.
 */
final class StreamDelivery implements ReplyDelivery {

	private final ModelComponents components;

	private final RoundResponses responses;

	private final Cancellation cancellation;

	private final Consumer<ChatResponse> subscriber;

	private final Prompt prompt;

	private final boolean wantsNotes;

	private final StringBuilder shown = new StringBuilder();

	private @Nullable TextGate gate;

	private boolean typed;

	private boolean drafts;

	private int shownBeforeReply;

	private boolean untouched = true;

	private boolean canResume;

	StreamDelivery(ModelComponents components, Prompt prompt, RoundResponses responses, Cancellation cancellation,
			Consumer<ChatResponse> subscriber, boolean wantsNotes) {
		this.components = components;
		this.prompt = prompt;
		this.responses = responses;
		this.cancellation = cancellation;
		this.subscriber = subscriber;
		this.wantsNotes = wantsNotes;
	}

	@Override
	public Cancellation cancellation() {
		return this.cancellation;
	}

	@Override
	public Continuation startReply(RequestPlan plan) {
		this.gate = new TextGate(plan, this.components.validateOutput(), this.wantsNotes);
		this.typed = plan.output().isTyped();
		this.drafts = this.wantsNotes && this.typed && plan.output().mode() != OutputMode.TOOL;
		this.shownBeforeReply = this.shown.length();
		return new Continuation(plan.model(), true);
	}

	private TextGate gate() {
		return Objects.requireNonNull(this.gate);
	}

	@Override
	public void attempt(GeminiRequest request, Continuation reply) {
		this.canResume = true;
		gate().rewind();
		this.components.transport().get().stream(request, this.cancellation, (chunk) -> {
			String token = reply.token();
			show(admit(reply.add(chunk), reply.reply()), reply.reply());
			if (!Objects.equals(token, reply.token())) {
				this.canResume = true;
				gate().checkpoint();
			}
		});
	}

	private List<JsonNode> admit(List<JsonNode> parts, ModelReply reply) {
		List<JsonNode> admitted = new ArrayList<>(parts.size());
		for (JsonNode part : parts) {
			String text = Json.string(part, "text");
			if (Parts.isAnswerText(part) && this.drafts && !text.isEmpty()) {
				show(admitted, reply);
				admitted.clear();
				deliver(new StreamNote.Draft(text).toChunk());
			}
			admitted.add(Parts.isAnswerText(part) ? Parts.text(gate().admit(text)) : part);
		}
		return admitted;
	}

	private void show(List<JsonNode> parts, ModelReply reply) {
		ChatResponse chunk = this.responses.chunk(parts, reply);
		if (chunk != null) {
			this.shown.append(Parts.answerText(parts));
			deliver(chunk);
		}
	}

	private void deliver(ChatResponse chunk) {
		this.canResume = false;
		this.untouched = false;
		this.subscriber.accept(chunk);
	}

	private void note(StreamNote note) {
		if (this.wantsNotes) {
			this.subscriber.accept(note.toChunk());
		}
	}

	@Override
	public boolean canResume() {
		return this.canResume;
	}

	@Override
	public boolean isUntouched() {
		return this.untouched;
	}

	@Override
	public Map<ReplyCandidate, Verdict> judge(ModelReply reply, CandidateCheck check) {
		ReplyCandidate first = reply.candidates().iterator().next();
		// The subscriber already has JSON from this reply, and would join the answer that
		// follows the calls to it.
		if (gate().hasShownJson() && "STOP".equals(first.finishReason()) && !first.calls().isEmpty()) {
			throw new GeminiOutputException(List.of("a function call follows JSON that the stream has delivered"),
					this.shown.toString());
		}
		return check.checkAll(reply, this.shown.substring(this.shownBeforeReply));
	}

	// The first candidate has been shown, so no other can stand in for it.
	@Override
	public boolean settles(Collection<Verdict> verdicts) {
		return verdicts.iterator().next() instanceof Verdict.Accepted;
	}

	@Override
	public boolean withdraw(ReplyCandidate candidate, Verdict.Correctable verdict) {
		// The subscriber would join a corrected answer to the text that it already has.
		if (this.typed && !this.shown.toString().isBlank()
				&& (verdict.fault() == Verdict.Fault.ANSWER || verdict.fault() == Verdict.Fault.MALFORMED_CALL)) {
			return false;
		}
		this.responses.reject(candidate, this.shownBeforeReply);
		note(new StreamNote.Correction(verdict.reason()));
		return true;
	}

	@Override
	public ChatResponse respond(ModelReply reply, Map<ReplyCandidate, Verdict> verdicts, RequestPlan plan,
			List<JsonNode> corrections) {
		show(List.of(Parts.text(gate().release((Verdict.Accepted) verdicts.values().iterator().next()))), reply);
		ChatResponse whole = this.responses.whole(reply, verdicts, plan, corrections, this.shown.toString(),
				this.shownBeforeReply);
		ChatResponse closing = this.responses.closing(whole);
		note(new StreamNote.RoundEnded(this.prompt, whole, closing));
		this.subscriber.accept(closing);
		return whole;
	}

}
