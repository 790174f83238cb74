package dev.geminitools.internal.execution;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.metadata.ToolMetadata;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.approval.PausedTurns;
import dev.geminitools.internal.options.StandIn;
import dev.geminitools.internal.springai21.Confirmations;
import dev.geminitools.internal.support.ConfirmationRules;
import dev.geminitools.internal.support.SpringAiLine;
import dev.geminitools.internal.support.TurnStoppedException;

/**
 * The tools as one plain manager, or one loop of the application's, is shown them. Each
 * guard finds the call that it serves among those handed out, and gives it to its
 * {@link ToolRun}.
 */
final class GuardedTools {

	private final RequestState state;

	// The likeliest first. Only options that serve several conversations have more than
	// one.
	private final List<HandOut> handOuts;

	private final boolean toManager;

	private final Set<ToolRun> claimed = ConcurrentHashMap.newKeySet();

	// Spring AI's manager asks about confirmation unless a person has decided.
	private volatile boolean undecided;

	GuardedTools(RequestState state, List<HandOut> handOuts, boolean toManager) {
		this.state = state;
		this.handOuts = handOuts;
		this.toManager = toManager;
	}

	List<ToolCallback> of(List<ToolCallback> tools) {
		if (this.toManager) {
			return tools.stream().<ToolCallback>map(Guard::new).toList();
		}
		Set<String> pending = this.handOuts.stream()
			.flatMap((handOut) -> handOut.runs().stream())
			.filter(ToolRun::isWaiting)
			.map((run) -> run.call().name())
			.collect(Collectors.toSet());
		return tools.stream()
			.map((tool) -> pending.contains(tool.getToolDefinition().name()) ? new Guard(tool) : tool)
			.toList();
	}

	private @Nullable HandOut likeliest() {
		return this.handOuts.isEmpty() ? null : this.handOuts.get(0);
	}

	private String call(ToolCallback tool, String input, @Nullable ToolContext context) {
		Claim claim = claim(tool, input);
		ToolLoop loop = claim.loop();
		try {
			requireConfirmed(claim, tool, input);
			if (this.toManager && claim.handOut() != null && !claim.handOut().takeFor(this)) {
				throw PausedTurns.alreadyResumed();
			}
			return loop.runBesidePlainManager(claim.startsRound(),
					() -> claim.handOut() != null && claim.handOut().isPending(),
					() -> claim.run().call(tool, input, context));
		}
		catch (TurnStoppedException ex) {
			if (!loop.isStreamed() || !SharedPool.isCurrentThread() || loop.execution().running().isClosed()) {
				throw loop.spending().noteOn(loop.stopped(ex));
			}
			// Reactor has interrupted this thread for a cancelled stream. It would log an
			// error, so the manager is let through its calls, none of which runs.
			loop.cancel();
			return ToolRun.NOT_RUN + "The request was cancelled.";
		}
		catch (RuntimeException | Error ex) {
			throw loop.failure(ex);
		}
	}

	private Claim claim(ToolCallback tool, String input) {
		String name = tool.getToolDefinition().name();
		Predicate<ToolRun> same = (run) -> run.call().name().equals(name) && run.call().arguments().equals(input);
		Claim claim = find(this.handOuts, (run) -> same.test(run) && run.admit());
		// An advisor has changed the arguments, or the manager tries again.
		if (claim == null && (this.handOuts.size() == 1 || (likeliest() != null && likeliest().wentToThisThread()))) {
			claim = find(this.handOuts.subList(0, 1), (run) -> run.call().name().equals(name) && run.admit());
		}
		claim = (claim != null) ? claim : find(this.handOuts, (run) -> same.test(run) && this.claimed.contains(run));
		if (claim != null) {
			return claim;
		}
		if (this.handOuts.stream()
			.filter(HandOut::needsApproval)
			.flatMap((handOut) -> handOut.runs().stream())
			.anyMatch((run) -> run.call().name().equals(name))) {
			throw PausedTurns.alreadyResumed();
		}
		ToolLoop loop = this.state.loopWithoutHandOut();
		return new Claim(loop, null,
				new ToolRun(new ToolCall("", "function", name, input), false, new ToolRun.Setting(loop.execution(),
						loop, tool.getToolMetadata().returnDirect(), false, loop::requireLive, () -> {
						})),
				this.claimed.isEmpty());
	}

	private @Nullable Claim find(List<HandOut> handOuts, Predicate<ToolRun> wanted) {
		for (HandOut handOut : handOuts) {
			boolean untouched = handOut.runs().stream().allMatch(ToolRun::isWaiting);
			for (ToolRun run : handOut.runs()) {
				if (handOut.isOpenTo(this) && wanted.test(run)) {
					this.claimed.add(run);
					if (this.toManager) {
						handOut.seenBySpringAisManager();
					}
					return new Claim(handOut.loop(), handOut, run, untouched);
				}
			}
		}
		return null;
	}

	// The manager was answered for the calls as they were handed out, which this may not
	// be.
	private void requireConfirmed(Claim claim, ToolCallback tool, String input) {
		if (!this.toManager || !this.undecided) {
			return;
		}
		ToolCall call = claim.run().call();
		HandOut handOut = claim.handOut();
		boolean waits = (handOut != null && call.arguments().equals(input))
				? handOut.waiting().waits(handOut.runs().indexOf(claim.run()))
				: claim.loop()
					.execution()
					.confirmation()
					.get()
					.ask(new ToolCall(call.id(), call.type(), call.name(), input),
							tool.getToolMetadata()) != ConfirmationRules.Wait.NO;
		if (waits) {
			throw new GeminiRequestException(("The call of '%s' needs a person's confirmation, and was not run. This "
					+ "ToolCallingManager does not know the application's confirmation settings: use the "
					+ "ToolCallingManager bean, or the injected ChatClient.Builder.")
				.formatted(call.name()));
		}
	}

	private record Claim(ToolLoop loop, @Nullable HandOut handOut, ToolRun run, boolean startsRound) {
	}

	private final class Guard implements StandIn {

		private final ToolCallback original;

		private final AtomicInteger asked = new AtomicInteger();

		Guard(ToolCallback original) {
			this.original = original;
		}

		@Override
		public ToolCallback original() {
			return this.original;
		}

		@Override
		public ToolDefinition getToolDefinition() {
			return this.original.getToolDefinition();
		}

		@Override
		public ToolMetadata getToolMetadata() {
			ToolMetadata metadata = this.original.getToolMetadata();
			return SpringAiLine.HAS_PARTS ? Confirmations.overriding(metadata, this::waits) : metadata;
		}

		// Spring AI's manager asks once for each call of this tool, in their order.
		// Anyone
		// else is told whether any of them waits.
		private @Nullable Boolean waits() {
			GuardedTools.this.undecided = true;
			HandOut handOut = likeliest();
			if (handOut == null) {
				return null;
			}
			String name = getToolDefinition().name();
			List<Boolean> waits = IntStream.range(0, handOut.runs().size())
				.filter((index) -> handOut.runs().get(index).call().name().equals(name))
				.mapToObj(handOut.waiting()::waits)
				.toList();
			int next = this.asked.getAndIncrement();
			if (GuardedTools.this.toManager && next < waits.size()) {
				return waits.get(next);
			}
			return waits.isEmpty() ? null : Boolean.valueOf(waits.contains(true));
		}

		@Override
		public String call(String input) {
			return call(input, null);
		}

		@Override
		public String call(String input, @Nullable ToolContext context) {
			return GuardedTools.this.call(this.original, input, context);
		}

		@Override
		public String toString() {
			return this.original.toString();
		}

	}

}
