package dev.geminitools.internal.execution;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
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
 * The callbacks that an undecorated {@code ToolCallingManager}, or a loop of the
 * application's, finds in the options. A callback is not told which call it serves, so
 * each guard finds that call in a {@link HandOut}, by name and arguments, and gives it to
 * its {@link ToolRun}.
 */
final class GuardedTools {

	private final RequestState state;

	// The latest first. Only options that serve several conversations have many.
	private final List<HandOut> handOuts;

	private final boolean toManager;

	private final Set<ToolRun> claimed = ConcurrentHashMap.newKeySet();

	// The hand-out that the manager's first call was matched to. Its further calls belong
	// to the same one.
	private volatile @Nullable HandOut known;

	// Set once the manager reads a tool's confirmation flag, which it does only when it
	// has no person's decisions.
	private volatile boolean asksForConfirmation;

	GuardedTools(RequestState state, List<HandOut> handOuts, boolean toManager) {
		this.state = state;
		this.handOuts = handOuts;
		this.toManager = toManager;
	}

	List<ToolCallback> of(List<ToolCallback> tools) {
		if (this.toManager) {
			List<HandOut> pending = candidates((run) -> true);
			if (pending.size() == 1) {
				pending.get(0).seenBySpringAisManager();
			}
			return tools.stream().<ToolCallback>map(Guard::new).toList();
		}
		Set<String> pending = this.handOuts.stream()
			.filter(HandOut::isPending)
			.flatMap((handOut) -> handOut.runs().stream())
			.filter(ToolRun::isWaiting)
			.map((run) -> run.call().name())
			.collect(Collectors.toSet());
		return tools.stream()
			.map((tool) -> pending.contains(tool.getToolDefinition().name()) ? new Guard(tool) : tool)
			.toList();
	}

	// The hand-outs in which a wanted call has yet to run.
	private List<HandOut> candidates(Predicate<ToolRun> wanted) {
		HandOut known = this.known;
		return ((known != null) ? List.of(known) : this.handOuts).stream()
			.filter((handOut) -> handOut.isPending() && handOut.isOpenTo(this)
					&& handOut.runs().stream().anyMatch((run) -> run.isWaiting() && wanted.test(run)))
			.toList();
	}

	private String call(ToolCallback tool, String input, @Nullable ToolContext context) {
		Claim claim = claim(tool, input);
		ToolLoop loop = claim.loop();
		HandOut handOut = claim.handOut();
		try {
			requireConfirmed(claim, tool, input);
			if (this.toManager && handOut != null && !handOut.takeFor(this)) {
				throw PausedTurns.alreadyResumed();
			}
			Supplier<String> run = () -> loop.runBesidePlainManager(claim.startsRound(),
					() -> handOut != null && handOut.isPending(), () -> claim.run().call(tool, input, context));
			String result = (handOut != null) ? run.get() : this.state.unclaimed().run(claim.run(), run);
			requireNoNoticeAsAnswer(claim.run(), result);
			return result;
		}
		catch (TurnStoppedException ex) {
			if (handOut == null || !loop.isStreamed() || !SharedPool.isCurrentThread()
					|| loop.execution().running().isClosed()) {
				throw loop.spending().noteOn(loop.stopped(ex));
			}
			// Reactor has interrupted this thread for a cancelled stream. It would log an
			// error, so the manager is let through its calls, none of which runs.
			handOut.cancel();
			return ToolRun.NOT_RUN + "The request was cancelled.";
		}
		catch (RuntimeException | Error ex) {
			throw loop.failure(ex);
		}
		finally {
			if (handOut != null && handOut.hasEndedItsTurn()) {
				this.state.forget(handOut);
			}
		}
	}

	// Spring AI's manager reads returnDirect before the tool runs, so a ChatClient would
	// give its user the notice of a timeout or of bad arguments as the answer.
	private void requireNoNoticeAsAnswer(ToolRun run, String result) {
		if (this.toManager && this.state.servesOneRequest() && run.returnsDirectly() && run.wasRefused()) {
			throw new GeminiRequestException(
					("The returnDirect tool '%s' has no result to return. To have the model told "
							+ "instead, add GeminiAdvisorParams.toolExecution() to the client. %s")
						.formatted(run.call().name(), result));
		}
	}

	private Claim claim(ToolCallback tool, String input) {
		String name = tool.getToolDefinition().name();
		Predicate<ToolRun> named = (run) -> run.call().name().equals(name);
		Predicate<ToolRun> same = named.and((run) -> run.call().arguments().equals(input));
		List<HandOut> candidates = candidates(same);
		Predicate<ToolRun> wanted = same;
		if (candidates.isEmpty()
				&& (this.state.servesOneRequest() || this.handOuts.size() == 1 || this.known != null)) {
			// An advisor has changed the arguments.
			candidates = candidates(named);
			wanted = named;
		}
		// The rounds of one request are all one user's, and the latest is the one to run.
		if (candidates.size() == 1 || (!candidates.isEmpty() && this.state.servesOneRequest())) {
			HandOut handOut = candidates.get(0);
			boolean untouched = handOut.runs().stream().allMatch(ToolRun::isWaiting);
			for (ToolRun run : handOut.runs()) {
				if (wanted.test(run) && run.admit()) {
					return claim(handOut, run, untouched);
				}
			}
		}
		HandOut known = this.known;
		ToolRun retried = this.claimed.stream().filter(same).findFirst().orElse(null);
		return (known != null && retried != null) ? claim(known, retried, false) : unclaimed(tool, input, candidates);
	}

	private Claim claim(HandOut handOut, ToolRun run, boolean startsRound) {
		this.claimed.add(run);
		if (this.toManager) {
			this.known = handOut;
			handOut.seenBySpringAisManager();
		}
		return new Claim(handOut.loop(), handOut, run, startsRound);
	}

	// For a call that is in no hand-out, or in those of several conversations.
	private Claim unclaimed(ToolCallback tool, String input, List<HandOut> candidates) {
		String name = tool.getToolDefinition().name();
		if (candidates.size() > 1 && candidates.stream().anyMatch(HandOut::needsApproval)) {
			throw new GeminiRequestException(
					("Several conversations on these options wait for the same call of '%s', so "
							+ "it is not known whose approval this is. Resume with GeminiApprovals or the ToolCallingManager "
							+ "bean, or build options for each conversation.")
						.formatted(name));
		}
		if (candidates.isEmpty() && this.handOuts.stream()
			.filter(HandOut::needsApproval)
			.flatMap((handOut) -> handOut.runs().stream())
			.anyMatch((run) -> run.call().name().equals(name))) {
			throw PausedTurns.alreadyResumed();
		}
		ToolLoop loop = this.state.loopWithoutHandOut();
		ToolRun.Setting setting = new ToolRun.Setting(loop.execution(), loop, tool.getToolMetadata().returnDirect(),
				false, loop::requireLive, () -> {
				});
		return new Claim(loop, null, new ToolRun(new ToolCall("", "function", name, input), false, setting),
				this.claimed.isEmpty());
	}

	// Guard.waits() answered the manager for the calls as they were handed out. This call
	// may have other arguments, or be another conversation's.
	private void requireConfirmed(Claim claim, ToolCallback tool, String input) {
		if (!this.toManager || !this.asksForConfirmation) {
			return;
		}
		ToolCall call = claim.run().call();
		HandOut handOut = claim.handOut();
		boolean waits = (handOut != null && call.arguments().equals(input))
				? handOut.confirmation().waits(handOut.runs().indexOf(claim.run()))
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

		// Spring AI's manager asks once for each call of this tool, in their order. Any
		// other caller is told whether any of those calls waits. When several
		// conversations share the options, the HandOut is guessed by thread, and
		// requireConfirmed() catches a wrong guess.
		private @Nullable Boolean waits() {
			GuardedTools.this.asksForConfirmation = true;
			String name = getToolDefinition().name();
			HandOut handOut = candidates((run) -> run.call().name().equals(name)).stream()
				.min(Comparator.comparing((HandOut candidate) -> !GuardedTools.this.state.servesOneRequest()
						&& !candidate.wasAskedForByThisThread()))
				.orElse(null);
			if (handOut == null) {
				return null;
			}
			List<Boolean> waits = IntStream.range(0, handOut.runs().size())
				.filter((index) -> handOut.runs().get(index).call().name().equals(name))
				.mapToObj(handOut.confirmation()::waits)
				.toList();
			int next = this.asked.getAndIncrement();
			return (GuardedTools.this.toManager && next < waits.size()) ? waits.get(next) : waits.contains(true);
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
