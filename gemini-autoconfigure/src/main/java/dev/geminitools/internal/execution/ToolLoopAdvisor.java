package dev.geminitools.internal.execution;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.core.Ordered;
import reactor.core.publisher.Flux;

import dev.geminitools.internal.support.PrivateMembers;
import dev.geminitools.internal.support.ToolManagerDecorator;

/**
 * Opens a {@link ToolLoop} around Spring AI's advisor, and sees that it has a decorated
 * manager.
 */
final class ToolLoopAdvisor implements CallAdvisor, StreamAdvisor {

	private static final Log logger = LogFactory.getLog(ToolLoopAdvisor.class);

	private static final Set<Class<?>> reportedAdvisors = ConcurrentHashMap.newKeySet();

	private final ToolExecution execution;

	ToolLoopAdvisor(ToolExecution execution) {
		this.execution = execution;
	}

	@Override
	public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
		List<CallAdvisor> advisors = chain.getCallAdvisors();
		if (!leads(this, request, advisors)) {
			return chain.nextCall(request);
		}
		ToolCallingAdvisor plain = undecorated(advisors);
		CallAdvisorChain rest = (plain != null && chain.copy(plain) instanceof BaseAdvisorChain inside)
				? replace(plain, advisors, inside) : chain;
		ToolLoop loop = new ToolLoop(request.context(), null);
		return loop.usage().addTo(loop.runCall(() -> rest.nextCall(request)));
	}

	@Override
	public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
		List<StreamAdvisor> advisors = chain.getStreamAdvisors();
		if (!leads(this, request, advisors)) {
			return chain.nextStream(request);
		}
		return Flux.defer(() -> {
			ToolCallingAdvisor plain = undecorated(advisors);
			StreamAdvisorChain rest = (plain != null && chain.copy(plain) instanceof BaseAdvisorChain inside)
					? replace(plain, advisors, inside) : chain;
			ToolLoop loop = new ToolLoop(request.context(), CallerContext.capture());
			return rest.nextStream(request).map(loop.usage()::addTo).doOnCancel(loop::cancel).contextWrite(loop::addTo);
		});
	}

	// Whether the request is for Gemini, and the advisor the first of its kind.
	static boolean leads(Advisor advisor, ChatClientRequest request, List<? extends Advisor> chain) {
		return request.prompt().getOptions() instanceof GoogleGenAiChatOptions
				&& chain.stream().filter(advisor.getClass()::isInstance).limit(1).allMatch(advisor::equals);
	}

	// The auto-configured builder's advisor has the decorated manager from the start.
	private @Nullable ToolCallingAdvisor undecorated(List<? extends Advisor> chain) {
		for (Advisor advisor : chain) {
			if (advisor instanceof ToolCallingAdvisor tools
					&& !(PrivateMembers.ADVISOR_MANAGER.get(tools) instanceof ToolManagerDecorator)) {
				if (tools.getClass() == ToolCallingAdvisor.class) {
					return tools;
				}
				if (!executionIn(chain).rules().isEmpty() && reportedAdvisors.add(tools.getClass())) {
					logger.warn("gemini-tools.execution has no effect on " + tools.getClass().getName()
							+ ". Build that advisor with the application's ToolCallingManager bean.");
				}
			}
		}
		return null;
	}

	// The advisor that a request has added comes first, and knows no settings.
	private ToolExecution executionIn(List<? extends Advisor> chain) {
		for (Advisor advisor : chain) {
			if (advisor instanceof ToolLoopAdvisor other && !other.execution.rules().isEmpty()) {
				return other.execution;
			}
		}
		return this.execution;
	}

	private BaseAdvisorChain replace(ToolCallingAdvisor plain, List<? extends Advisor> chain, BaseAdvisorChain inside) {
		List<Advisor> outside = new ArrayList<>(chain.subList(chain.indexOf(this), chain.indexOf(plain)));
		outside.removeIf(ToolLoopAdvisor.class::isInstance);
		outside.add(ToolCallingAdvisor.builder()
			.toolCallingManager(executionIn(chain).decorate(PrivateMembers.ADVISOR_MANAGER.get(plain)))
			.toolExecutionEligibilityChecker(PrivateMembers.ADVISOR_CHECKER.get(plain))
			.conversationHistoryEnabled(PrivateMembers.ADVISOR_KEEPS_HISTORY.get(plain))
			.advisorOrder(plain.getOrder())
			.build());
		// Each is pushed in front of the last, which decides between equal orders.
		Collections.reverse(outside);
		return inside.mutate().pushAll(outside).build();
	}

	@Override
	public String getName() {
		return "Gemini Tool Loop Advisor";
	}

	// First, while a stream is still on its subscriber's thread.
	@Override
	public int getOrder() {
		return Ordered.HIGHEST_PRECEDENCE;
	}

}
