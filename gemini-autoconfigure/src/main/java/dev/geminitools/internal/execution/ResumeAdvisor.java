package dev.geminitools.internal.execution;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallLimitExceededException;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.core.Ordered;
import org.springframework.util.CollectionUtils;
import org.springframework.util.StringUtils;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.history.ModelTurn;
import dev.geminitools.internal.support.PrivateMembers;
import dev.geminitools.internal.support.Resumption;
import dev.geminitools.internal.support.ToolManagerDecorator;

/**
 * Runs a paused turn, and hands its results to the rest of the chain.
 */
public final class ResumeAdvisor implements CallAdvisor, StreamAdvisor {

	private final Resumption resumption;

	public ResumeAdvisor(Resumption resumption) {
		this.resumption = resumption;
	}

	@Override
	public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
		return resume(request, chain.getCallAdvisors(), chain::nextCall, Function.identity());
	}

	@Override
	public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
		return Flux
			.<ChatClientResponse>deferContextual((context) -> CallerContext.holding(context,
					() -> resume(request, chain.getStreamAdvisors(), chain::nextStream, Flux::just)))
			.subscribeOn(Schedulers.boundedElastic());
	}

	private <T> T resume(ChatClientRequest request, List<? extends Advisor> chain,
			Function<ChatClientRequest, T> proceed, Function<ChatClientResponse, T> answer) {
		Prompt prompt = request.prompt();
		if (!(CollectionUtils.lastElement(prompt.getInstructions()) instanceof AssistantMessage paused)
				|| !paused.hasToolCalls()) {
			throw new GeminiRequestException("To resume a turn, the request's last message must be the paused one, "
					+ "which holds the tool calls. Pass it with messages(...), and add no user text.");
		}
		ToolExecutionResult result;
		try {
			result = run(managerIn(chain), prompt, new Generation(withText(paused)));
		}
		catch (ToolCallLimitExceededException ex) {
			return answer.apply(response(request, List.of(ex.buildGeneration())));
		}
		if (result.returnDirect()) {
			return answer.apply(response(request, ToolExecutionResult.buildGenerations(result)));
		}
		List<Message> history = new ArrayList<>(result.conversationHistory());
		if (history.stream().filter((message) -> !(message instanceof SystemMessage)).count() == 2) {
			// A conversation never starts with calls, so a memory has them, and the rest.
			history.removeIf(AssistantMessage.class::isInstance);
		}
		return proceed.apply(ChatClientRequest.builder()
			.prompt(new Prompt(history, prompt.getOptions()))
			.context(request.context())
			.build());
	}

	// A stream's last chunk lacks the text that went before it.
	private static AssistantMessage withText(AssistantMessage paused) {
		ModelTurn turn = StringUtils.hasLength(paused.getText()) ? null : ModelTurn.from(paused);
		return (turn == null || turn.text().isEmpty()) ? paused
				: AssistantMessage.builder()
					.content(turn.text())
					.properties(paused.getMetadata())
					.toolCalls(paused.getToolCalls())
					.build();
	}

	private static ChatClientResponse response(ChatClientRequest request, List<Generation> generations) {
		return ChatClientResponse.builder()
			.chatResponse(new ChatResponse(generations))
			.context(request.context())
			.build();
	}

	private ToolExecutionResult run(ToolManagerDecorator manager, Prompt prompt, Generation paused) {
		ChatResponse response = new ChatResponse(List.of(paused));
		return this.resumption.resume(manager, prompt, response, () -> {
			TurnCalls calls = new TurnCalls(prompt, response, paused);
			for (AssistantMessage.ToolCall call : calls.list()) {
				if (calls.toolOf(call) == null) {
					throw new GeminiRequestException("The paused turn calls the tool '" + call.name()
							+ "', which this request does not offer. Pass the same tools as before.");
				}
			}
			ToolLoop
				.runTurn((loop) -> Optional.ofNullable(Admission.settle(calls, manager.delegate()::executeToolCalls)));
		});
	}

	private static ToolManagerDecorator managerIn(List<? extends Advisor> chain) {
		return chain.stream()
			.filter(ToolCallingAdvisor.class::isInstance)
			.findFirst()
			.map((advisor) -> ToolExecution.DEFAULT.decorate(PrivateMembers.ADVISOR_MANAGER.get(advisor)))
			.orElseThrow(() -> new GeminiRequestException(
					"To resume a turn, the ChatClient needs Spring AI's ToolCallingAdvisor, which is switched off."));
	}

	@Override
	public String getName() {
		return "Gemini Resume Advisor";
	}

	// Behind the included tools, and before any memory, which is to store the results.
	@Override
	public int getOrder() {
		return Ordered.HIGHEST_PRECEDENCE + 10;
	}

}
