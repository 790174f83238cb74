package dev.geminitools.internal.execution;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;

import dev.geminitools.internal.approval.PausedTurns;
import dev.geminitools.internal.history.ToolResult;
import dev.geminitools.internal.springai21.ToolResultParts;
import dev.geminitools.internal.support.SpringAiLine;
import dev.geminitools.internal.support.TurnStoppedException;

/**
 * The batch that {@code GeminiChatModel} has returned to its caller in one round, with a
 * {@link ToolRun} for each call. A {@code ToolCallingManager} that the starter has not
 * decorated passes only the results' texts to the next round, so this keeps their error
 * marks and media. {@link #confirmation()} tells which calls wait for a person.
 */
final class HandOut {

	private final ToolLoop loop;

	private final RoundConfirmation confirmation;

	private final @Nullable String approvalId;

	private final List<ToolRun> runs;

	private final WeakReference<Thread> asker;

	private final UnclaimedRuns unclaimed;

	private final boolean returnsDirectly;

	private volatile boolean cancelled;

	private final AtomicReference<@Nullable Object> firstPass = new AtomicReference<>();

	private volatile boolean seenBySpringAisManager;

	private volatile boolean ranThroughDecorator;

	private @Nullable List<ToolResult> results;

	HandOut(ToolLoop loop, ToolBatch batch, RoundConfirmation confirmation, WeakReference<Thread> asker,
			UnclaimedRuns unclaimed) {
		this.asker = asker;
		this.unclaimed = unclaimed;
		this.returnsDirectly = batch.list().stream().allMatch(batch::returnsDirectly);
		this.loop = loop;
		this.confirmation = confirmation;
		this.approvalId = PausedTurns.idOn(batch.message());
		ToolRun.Setting setting = new ToolRun.Setting(loop.execution(), loop, this.returnsDirectly, false,
				this::requireLive, new ApprovalUse(loop.execution().pausedTurns(), this.approvalId));
		this.runs = batch.list().stream().map((call) -> new ToolRun(call, false, setting)).toList();
	}

	ToolLoop loop() {
		return this.loop;
	}

	RoundConfirmation confirmation() {
		return this.confirmation;
	}

	List<ToolRun> runs() {
		return this.runs;
	}

	boolean needsApproval() {
		return this.approvalId != null;
	}

	boolean wasAskedForByThisThread() {
		return this.asker.get() == Thread.currentThread();
	}

	void cancel() {
		this.cancelled = true;
	}

	private void requireLive() {
		if (this.cancelled) {
			throw new TurnStoppedException(null);
		}
		this.loop.requireLive();
	}

	// No round follows a returnDirect batch, so RequestState can forget it. One with an
	// approval is kept, so that a second run is refused.
	boolean hasEndedItsTurn() {
		return this.returnsDirectly && !needsApproval() && !isPending();
	}

	boolean isPending() {
		return !this.ranThroughDecorator && this.runs.stream().anyMatch(ToolRun::isWaiting);
	}

	// An approval covers one pass of a manager over the batch, even one that skips some
	// calls. A pass is identified by its GuardedTools.
	boolean isOpenTo(Object pass) {
		Object first = this.firstPass.get();
		return first == null || first.equals(pass);
	}

	boolean takeFor(Object pass) {
		return !needsApproval() || this.firstPass.compareAndSet(null, pass) || isOpenTo(pass);
	}

	void seenBySpringAisManager() {
		this.seenBySpringAisManager = true;
	}

	void ranThroughDecorator() {
		this.ranThroughDecorator = true;
	}

	boolean isAnsweredBy(Message message) {
		return message instanceof ToolResponseMessage given && given.getResponses()
			.stream()
			.map(ToolResponse::id)
			.toList()
			.equals(this.confirmation.calls().stream().map(ToolCall::id).toList());
	}

	// Adds the error marks and media that an undecorated manager has left out of the
	// results' message.
	synchronized ToolResponseMessage complete(ToolResponseMessage message) {
		if (this.cancelled) {
			throw this.loop.stopped(new TurnStoppedException(null));
		}
		if (this.ranThroughDecorator) {
			return message;
		}
		List<ToolResult> given = ToolResult.from(message);
		if (this.results == null) {
			this.results = IntStream.range(0, given.size())
				.mapToObj((index) -> runOf(index, message).finish(given.get(index)))
				.toList();
		}
		List<ToolResult> known = this.results;
		List<ToolResult> completed = IntStream.range(0, given.size())
			.mapToObj((index) -> withTextOf(given.get(index), known.get(index)))
			.toList();
		if (completed.equals(given)) {
			return message;
		}
		ToolResponseMessage whole = ToolResult.toMessage(completed, message.getMetadata());
		// The application keeps this message, and sends it again after the user's next
		// one.
		whole.getMetadata().forEach(message.getMetadata()::putIfAbsent);
		return whole;
	}

	private ToolRun runOf(int index, ToolResponseMessage message) {
		String text = SpringAiLine.HAS_PARTS ? ToolResultParts.givenText(message, index)
				: message.getResponses().get(index).responseData();
		ToolRun run = this.runs.get(index);
		ToolRun unclaimed = (run.isWaiting() && text != null) ? this.unclaimed.find(text) : null;
		if (unclaimed != null) {
			this.loop.spending().toolStarts(run.call());
			return unclaimed;
		}
		if (this.seenBySpringAisManager) {
			run.passedOverByManager();
		}
		return run;
	}

	// An advisor inside the loop may shorten or redact a result from one round to the
	// next.
	private static ToolResult withTextOf(ToolResult given, ToolResult known) {
		return known.text().equals(ToolRun.NOT_RUN + given.text()) ? known
				: new ToolResult(given.id(), given.name(), given.text(), known.error(), known.media());
	}

}
