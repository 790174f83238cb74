package dev.geminitools.internal.loop;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.MemoryAdvisor;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallLimitExceededException;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.util.CollectionUtils;

import dev.geminitools.error.GeminiApprovalException;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.approval.Approval;
import dev.geminitools.internal.approval.PausedTurns;
import dev.geminitools.internal.approval.ResumedTurn;
import dev.geminitools.internal.approval.StoredTurn;
import dev.geminitools.internal.execution.ConfirmationDryRun;
import dev.geminitools.internal.execution.ToolBatch;
import dev.geminitools.internal.execution.ToolLoop;
import dev.geminitools.internal.springai21.UnknownCallException;
import dev.geminitools.internal.support.PrivateMembers;
import dev.geminitools.internal.support.ToolManagerDecorator;

/**
 * Resumes a paused turn in three steps, which {@link LoopChain} places among the
 * request's advisors. {@link #take} claims the stored turn and restores its user message,
 * so that the application's advisors prepare the request as they did before the pause.
 * {@link #runCalls} runs the paused calls with the tools and the tool context that those
 * advisors have set. {@link #answerDirectly} ends a turn that needs no further round; it
 * comes after any memory advisor, which has to store the results.
 */
final class Resume {

	private final ResumeAdvisor asked;

	private final ToolLoop loop;

	private final ToolManagerDecorator manager;

	// A stream can be cancelled while its approval is still being taken.
	private final CompletableFuture<Approval> approval = new CompletableFuture<>();

	// Whether a chat memory supplies the earlier messages, so that only the tools'
	// results are passed on.
	private final boolean leavesConversationToMemory;

	private volatile @Nullable ResumedTurn turn;

	private volatile List<String> waiting = List.of();

	private volatile List<Generation> answer = List.of();

	private volatile @Nullable Message results;

	Resume(ResumeAdvisor asked, ChatClientRequest request, ToolLoop loop, ToolCallingAdvisor tools) {
		this.asked = asked;
		this.loop = loop;
		this.manager = loop.execution().decorate(PrivateMembers.ADVISOR_MANAGER.get(tools), false);
		// No conversation starts with calls, so a paused message that comes alone means
		// that a memory has the rest.
		this.leavesConversationToMemory = (asked.id() != null) ? loop.settings().hasMemory()
				: conversation(request.prompt().getInstructions()).size() == 1;
	}

	// A memory that is no MemoryAdvisor could be any of the advisors, so the calls have
	// to run before all of them.
	boolean expectsUnknownMemory() {
		return this.leavesConversationToMemory && !this.loop.settings().hasMemory();
	}

	ResumeStep.Outcome take(ChatClientRequest request) {
		List<Message> given = request.prompt().getInstructions();
		String id = this.asked.id();
		return ResumeStep.Outcome.goOn(request,
				this.loop.work(() -> (id != null) ? takeById(id, given) : takeByMessage(given)));
	}

	private List<Message> takeById(String id, List<Message> given) {
		if (CollectionUtils.lastElement(given) instanceof UserMessage) {
			throw new GeminiRequestException("A request that resumes a turn takes no user text, since the turn has its "
					+ "own. Send that text once the turn is over.");
		}
		StoredTurn stored = require(id);
		ResumedTurn turn = ResumedTurn.of(stored.messages(), stored.advised());
		List<Message> messages = new ArrayList<>(
				system(system(stored.messages()).isEmpty() ? given : stored.messages()));
		messages.addAll(conversation(given).isEmpty() ? turn.context() : conversation(given));
		Stream.ofNullable(turn.question()).forEach(messages::add);
		hold(turns().take(id, stored), turn, stored.waiting(), messages);
		return messages;
	}

	private List<Message> takeByMessage(List<Message> given) {
		if (!(CollectionUtils.lastElement(given) instanceof AssistantMessage message) || !message.hasToolCalls()) {
			throw new GeminiRequestException("To resume a turn without its id, the request's last message must be the "
					+ "paused one, which holds the tool calls. Pass it with messages(...), and add no user text.");
		}
		List<Message> before = new ArrayList<>(given.subList(0, given.size() - 1));
		String id = turns().idOf(message, this.loop.settings().conversationId());
		if (id == null) {
			ResumedTurn turn = ResumedTurn.of(given, false);
			hold(turns().takeUnstored(message), turn, List.of(), before);
			return before;
		}
		StoredTurn stored = require(id);
		List<Message> messages = new ArrayList<>(stored.messages());
		if (!message.getToolCalls().equals(stored.paused().getToolCalls())) {
			// The application has edited the calls.
			messages.set(messages.size() - 1, message);
		}
		ResumedTurn resumed = ResumedTurn.of(messages, stored.advised());
		if (this.leavesConversationToMemory) {
			Stream.ofNullable(resumed.question()).forEach(before::add);
		}
		else {
			// Without a memory, the request's own messages are the conversation, so the
			// stored ones are not added.
			resumed = new ResumedTurn(List.of(), resumed.question(), resumed.rounds(), false);
		}
		hold(turns().take(id, stored), resumed, stored.waiting(), before);
		return before;
	}

	private StoredTurn require(String id) {
		StoredTurn stored = turns().require(id);
		if (stored.conversationId() != null && !stored.conversationId().equals(this.loop.settings().conversationId())) {
			throw new GeminiApprovalException(GeminiApprovalException.Reason.OTHER_CONVERSATION,
					"The turn belongs to another conversation. Resume it with the advisor parameter "
							+ MemoryAdvisor.CONVERSATION_ID + " of the request that paused it.");
		}
		return stored;
	}

	private void hold(Approval approval, ResumedTurn turn, List<String> waiting, List<Message> request) {
		this.turn = turn;
		this.waiting = waiting;
		this.loop.resumes(turn, approval, request);
		this.approval.complete(approval);
	}

	// An advisor may send the request on again. The calls run once all the same.
	ResumeStep.Outcome runCalls(ChatClientRequest request) {
		ResumedTurn turn = Objects.requireNonNull(this.turn);
		Message results = this.results;
		if (results == null) {
			results = run(turn, StateKeepingAdvisor.withState(request));
			this.results = results;
		}
		List<Message> given = request.prompt().getInstructions();
		List<Message> messages = new ArrayList<>(this.leavesConversationToMemory ? system(given)
				: given.subList(0, (turn.question() != null) ? ResumedTurn.lastQuestion(given) + 1 : given.size()));
		if (!this.leavesConversationToMemory) {
			messages.addAll((turn.question() != null) ? turn.rounds()
					: turn.rounds().subList(turn.rounds().size() - 1, turn.rounds().size()));
		}
		messages.add(results);
		return ResumeStep.Outcome.goOn(request, messages);
	}

	private Message run(ResumedTurn turn, ChatClientRequest request) {
		if (!this.loop.spending().toolsThatRan().isEmpty()) {
			throw PausedTurns.alreadyResumed();
		}
		List<Message> messages = turn.messages();
		ChatResponse paused = new ChatResponse(
				List.of(new Generation((AssistantMessage) messages.get(messages.size() - 1))));
		Prompt prompt = new Prompt(messages, request.prompt().getOptions());
		ToolBatch batch = Objects.requireNonNull(ToolBatch.in(prompt, paused));
		batch.list().forEach((call) -> requireTool(batch, call));
		UnknownCallException.throwIfAny(this.asked.resumption(), batch.message());
		ToolExecutionResult result;
		try {
			result = this.asked.resumption()
				.resume(this.manager, prompt, paused, this.waiting,
						() -> ConfirmationDryRun.waitingCalls(batch, this.loop, this.manager.delegate()));
			this.answer = result.returnDirect() ? ToolExecutionResult.buildGenerations(result) : List.of();
		}
		catch (ToolCallLimitExceededException ex) {
			result = ex.getPartialToolExecutionResult();
			this.answer = List.of(ex.buildGeneration());
		}
		return Objects.requireNonNull(CollectionUtils.lastElement(result.conversationHistory()));
	}

	private static void requireTool(ToolBatch batch, ToolCall call) {
		if (batch.toolOf(call) == null) {
			throw new GeminiRequestException("The paused turn calls the tool '" + call.name()
					+ "', which this request does not offer. Pass the same tools as before.");
		}
	}

	ResumeStep.Outcome answerDirectly(ChatClientRequest request) {
		return new ResumeStep.Outcome(request, this.answer);
	}

	// Giving the approval back does nothing once a tool has used it.
	@SuppressWarnings("FutureReturnValueIgnored")
	void end(boolean succeeded) {
		this.approval.thenAccept(succeeded ? Approval::use : Approval::giveBack);
	}

	private PausedTurns turns() {
		return this.loop.execution().pausedTurns();
	}

	private static List<Message> system(List<Message> messages) {
		return messages.stream().filter(SystemMessage.class::isInstance).toList();
	}

	private static List<Message> conversation(List<Message> messages) {
		return messages.stream().filter((message) -> !(message instanceof SystemMessage)).toList();
	}

}
