package dev.geminitools.internal.execution;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;

import dev.geminitools.error.GeminiApprovalNeededException;
import dev.geminitools.internal.approval.PausedTurns;
import dev.geminitools.internal.options.GeminiOptions;
import dev.geminitools.internal.springai21.Confirmations;
import dev.geminitools.internal.springai21.PausingResponse;

/**
 * The model's side of one round: what it is to send, what that may cost, and the handing
 * out of the calls that come back.
 */
public final class LoopRound {

	private static final Log logger = LogFactory.getLog(LoopRound.class);

	// Null for options that the application has built afresh, through which no guard
	// gets.
	private final @Nullable RequestState state;

	private final ToolLoop loop;

	private final Prompt prompt;

	private final List<AssistantMessage> earlierRounds;

	private final Consumer<Usage> usage;

	private final AtomicBoolean warnedOfFreshOptions;

	// The thread that asked for the round, kept because a stream continues on another.
	private final WeakReference<Thread> asker = new WeakReference<>(Thread.currentThread());

	public LoopRound(Prompt given, RequestState model, boolean streamed, boolean checksArguments,
			AtomicBoolean warnedOfFreshOptions) {
		this.state = RequestState.in(given.getOptions());
		this.loop = (this.state != null) ? this.state.resume(given.getInstructions()) : model.loopWithoutHandOut();
		if (this.state == null) {
			this.loop.usesFreshOptions();
		}
		this.loop.startRound(streamed, checksArguments);
		this.prompt = new Prompt(this.loop.complete(given.getInstructions()), withLostBuiltins(given.getOptions()));
		this.earlierRounds = this.loop.rounds().before(this.prompt.getInstructions());
		this.usage = this.loop.spending().startRound();
		this.warnedOfFreshOptions = warnedOfFreshOptions;
	}

	private @Nullable ChatOptions withLostBuiltins(@Nullable ChatOptions given) {
		List<ToolCallback> tools = GeminiOptions.toolsOf(given);
		List<ToolCallback> lost = this.loop.builtinsLostBy(tools);
		return (given instanceof GoogleGenAiChatOptions options && !lost.isEmpty())
				? options.mutate().toolCallbacks(Stream.concat(tools.stream(), lost.stream()).toList()).build() : given;
	}

	public ToolLoop loop() {
		return this.loop;
	}

	public Prompt prompt() {
		return this.prompt;
	}

	public List<AssistantMessage> earlierRounds() {
		return this.earlierRounds;
	}

	public boolean wantsNotes() {
		return this.loop.listener() != null;
	}

	public void startRequest() {
		this.loop.spending().startRequest(this.loop.settings().budget());
	}

	public void spent(Usage soFar) {
		this.usage.accept(soFar);
	}

	// Records the response's calls before the application sees them. A response that
	// pauses gains its approval id here.
	public ChatResponse handOut(ChatResponse response, boolean typed) {
		ToolBatch batch = ToolBatch.in(this.prompt, response);
		if (batch == null) {
			return response;
		}
		this.loop.spending().requireRoom(this.loop.settings().budget());
		RoundConfirmation waiting = this.loop
			.asCaller(() -> RoundConfirmation.ask(this.loop.execution().confirmation().get(), batch));
		if (waiting.any()) {
			pause(batch, waiting, typed);
		}
		if (this.state == null) {
			warnOfFreshOptions();
			return response;
		}
		HandOut handOut = new HandOut(this.loop, batch, waiting, this.asker, this.state.unclaimed());
		this.loop.rounds().add(this.earlierRounds, batch.message());
		this.loop.add(handOut);
		this.state.add(handOut);
		return waiting.anyByApplication() ? PausingResponse.of(response, waiting.keysIn(batch.message())) : response;
	}

	private void pause(ToolBatch batch, RoundConfirmation waiting, boolean typed) {
		String id = PausedTurns.newId();
		batch.message().getMetadata().put(PausedTurns.METADATA_KEY, id);
		if (this.loop.settings().managerStoresPauses()) {
			// ManagerInterceptor stores the turn then. It has all rounds, where a memory
			// inside the loop may have dropped some from this prompt.
			return;
		}
		List<String> keys = waiting.keysIn(batch.message());
		this.loop.pause(id, keys, this.prompt.getInstructions(), batch.message());
		if (this.loop.mayRunUnguarded() && waiting.anyByApplication()) {
			throw new GeminiApprovalNeededException(
					"A call waits for a person's confirmation, and a ToolCallingManager "
							+ "could run it unasked. Let a ChatClient run the tools, call the model with options from chatModel.getOptions().mutate(), or "
							+ "resume the turn with GeminiApprovals.",
					id, Confirmations.markAsPaused(batch.response(), keys));
		}
		if (typed && !this.loop.isStreamed() && RequestState.loopIn(this.prompt.getOptions()) != null) {
			throw pausedAnswer(id, Confirmations.markAsPaused(batch.response(), keys));
		}
	}

	public static GeminiApprovalNeededException pausedAnswer(String id, ChatResponse paused) {
		return new GeminiApprovalNeededException("There is no answer yet, because a call waits for a person's "
				+ "confirmation. Go on with GeminiApprovals.resume(getApprovalId(), decisions).", id, paused);
	}

	private void warnOfFreshOptions() {
		if (!this.warnedOfFreshOptions.getAndSet(true)) {
			logger.warn("Gemini called a tool whose options were not built with chatModel.getOptions().mutate(). The "
					+ "call was checked, but unless the application's ToolCallingManager bean runs it, it has no timeout, "
					+ "no exact decimals, no awaited, media or error results, and no hiding of what its exception says. "
					+ "This is logged once.");
		}
	}

}
