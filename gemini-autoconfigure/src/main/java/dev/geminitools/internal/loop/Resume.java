package dev.geminitools.internal.loop;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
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
import dev.geminitools.internal.execution.RequestState;
import dev.geminitools.internal.execution.ToolBatch;
import dev.geminitools.internal.execution.ToolLoop;
import dev.geminitools.internal.support.PrivateMembers;
import dev.geminitools.internal.support.Resumption;
import dev.geminitools.internal.support.ToolManagerDecorator;

/**
 * One request's resuming of a paused turn.
 */
final class Resume {

	private final @Nullable String id;

	private final Resumption decisions;

	private final ChatClientRequest request;

	private final ToolLoop loop;

	private final ToolManagerDecorator manager;

	// A stream can be cancelled while its approval is still being taken.
	private final CompletableFuture<Approval> approval = new CompletableFuture<>();

	Resume(@Nullable String id, Resumption decisions, ChatClientRequest request, List<? extends Advisor> chain) {
		ToolLoop loop = RequestState.loopIn(request.prompt().getOptions());
		ToolCallingAdvisor tools = LoopChain.toolAdvisorIn(chain);
		if (loop == null || tools == null) {
			throw new GeminiRequestException("To resume a turn, the ChatClient needs a GeminiChatModel and Spring AI's "
					+ "ToolCallingAdvisor, which must not be switched off.");
		}
		this.id = id;
		this.decisions = decisions;
		this.request = request;
		this.loop = loop;
		this.manager = loop.execution().decorate(PrivateMembers.ADVISOR_MANAGER.get(tools), false);
	}

	<T> T run(Function<ChatClientRequest, T> proceed, Function<ChatClientResponse, T> answer) {
		Paused paused = this.loop.work(() -> (this.id != null) ? takeById(this.id) : takeByMessage());
		ToolExecutionResult result;
		try {
			result = runCalls(paused);
		}
		catch (ToolCallLimitExceededException ex) {
			return answer.apply(response(List.of(ex.buildGeneration())));
		}
		if (result.returnDirect()) {
			return answer.apply(response(ToolExecutionResult.buildGenerations(result)));
		}
		// The model is given the turn's rounds by ResumedTurn, whatever a memory makes of
		// these.
		List<Message> messages = new ArrayList<>(paused.before());
		messages.add(Objects.requireNonNull(CollectionUtils.lastElement(result.conversationHistory())));
		return proceed.apply(ChatClientRequest.builder()
			.prompt(new Prompt(messages, this.request.prompt().getOptions()))
			.context(this.request.context())
			.build());
	}

	private Paused takeById(String id) {
		List<Message> given = this.request.prompt().getInstructions();
		if (CollectionUtils.lastElement(given) instanceof UserMessage) {
			throw new GeminiRequestException("A request that resumes a turn takes no user text, since the turn has its "
					+ "own. Send that text once the turn is over.");
		}
		StoredTurn stored = require(id);
		ResumedTurn turn = ResumedTurn.of(stored.messages());
		// The request's own system messages and earlier conversation come before the
		// stored ones.
		List<Message> before = new ArrayList<>(system(system(given).isEmpty() ? stored.messages() : given));
		if (!this.loop.settings().hasMemory()) {
			before.addAll(conversation(given));
			before.addAll(conversation(given).isEmpty() ? conversation(stored.messages()) : turn.messages());
		}
		return hold(turns().take(id, stored), new Paused(turn, stored.waiting(), before));
	}

	private Paused takeByMessage() {
		List<Message> given = this.request.prompt().getInstructions();
		if (!(CollectionUtils.lastElement(given) instanceof AssistantMessage message) || !message.hasToolCalls()) {
			throw new GeminiRequestException("To resume a turn without its id, the request's last message must be the "
					+ "paused one, which holds the tool calls. Pass it with messages(...), and add no user text.");
		}
		// A conversation never starts with calls, so a memory has them, and the rest.
		List<Message> before = (conversation(given).size() == 1) ? system(given) : given;
		String id = turns().idOf(message, this.loop.settings().conversationId());
		if (id == null) {
			return hold(turns().takeUnstored(message), new Paused(ResumedTurn.of(given), List.of(), before));
		}
		StoredTurn stored = require(id);
		List<Message> messages = new ArrayList<>(stored.messages());
		if (!message.getToolCalls().equals(stored.paused().getToolCalls())) {
			// The application has edited the calls.
			messages.set(messages.size() - 1, message);
		}
		return hold(turns().take(id, stored), new Paused(ResumedTurn.of(messages), stored.waiting(), before));
	}

	private StoredTurn require(String id) {
		StoredTurn stored = turns().require(id);
		if (stored.conversationId() != null && !stored.conversationId().equals(this.loop.settings().conversationId())) {
			throw new GeminiApprovalException(GeminiApprovalException.Reason.OTHER_CONVERSATION,
					"The turn belongs to another conversation. Resume it with the advisor parameter "
							+ "chat_memory_conversation_id of the request that paused it.");
		}
		return stored;
	}

	private Paused hold(Approval approval, Paused paused) {
		this.loop.resumes(paused.turn(), approval);
		this.approval.complete(approval);
		return paused;
	}

	private ToolExecutionResult runCalls(Paused paused) {
		List<Message> turn = paused.turn().messages();
		ChatResponse response = new ChatResponse(List.of(new Generation((AssistantMessage) turn.get(turn.size() - 1))));
		Prompt prompt = new Prompt(turn, this.request.prompt().getOptions());
		ToolBatch batch = Objects.requireNonNull(ToolBatch.in(prompt, response));
		batch.list().forEach((call) -> requireTool(batch, call));
		return this.decisions.resume(this.manager, prompt, response, paused.waiting(),
				() -> ConfirmationDryRun.waitingCalls(batch, this.loop, this.manager.delegate()));
	}

	private static void requireTool(ToolBatch batch, ToolCall call) {
		if (batch.toolOf(call) == null) {
			throw new GeminiRequestException("The paused turn calls the tool '" + call.name()
					+ "', which this request does not offer. Pass the same tools as before.");
		}
	}

	boolean succeeded() {
		return this.approval.thenAccept(Approval::use).isDone();
	}

	// Does nothing once the approval has been used.
	boolean ended() {
		return this.approval.thenAccept(Approval::giveBack).isDone();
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

	private ChatClientResponse response(List<Generation> generations) {
		return ChatClientResponse.builder()
			.chatResponse(new ChatResponse(generations))
			.context(this.request.context())
			.build();
	}

	/**
	 * A turn that has been taken.
	 *
	 * @param turn its messages
	 * @param waiting the keys of the calls that waited
	 * @param before what the rest of the chain is given before the results
	 */
	private record Paused(ResumedTurn turn, List<String> waiting, List<Message> before) {
	}

}
