package dev.geminitools.internal.loop;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.MemoryAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;

import dev.geminitools.internal.execution.ToolExecution;
import dev.geminitools.internal.execution.ToolLoop;
import dev.geminitools.internal.support.PrivateMembers;
import dev.geminitools.internal.support.ToolManagerDecorator;

/**
 * The advisors behind {@link ToolLoopAdvisor}, with what the starter puts around Spring
 * AI's tool advisor.
 */
final class LoopChain {

	private final List<? extends Advisor> advisors;

	private final @Nullable ToolCallingAdvisor given;

	// The same, or a copy that has a decorated manager. A subclass cannot be copied.
	private final @Nullable ToolCallingAdvisor tools;

	LoopChain(List<? extends Advisor> chain, Advisor first, ToolExecution execution) {
		this.advisors = chain.subList(chain.indexOf(first) + 1, chain.size());
		this.given = toolAdvisorIn(this.advisors);
		this.tools = (this.given != null && this.given.getClass() == ToolCallingAdvisor.class
				&& !isDecorated(this.given)) ? decorated(this.given, execution) : this.given;
	}

	static @Nullable ToolCallingAdvisor toolAdvisorIn(List<? extends Advisor> chain) {
		return chain.stream()
			.filter(ToolCallingAdvisor.class::isInstance)
			.map(ToolCallingAdvisor.class::cast)
			.findFirst()
			.orElse(null);
	}

	private static boolean isDecorated(ToolCallingAdvisor tools) {
		return PrivateMembers.ADVISOR_MANAGER.get(tools) instanceof ToolManagerDecorator;
	}

	private static ToolCallingAdvisor decorated(ToolCallingAdvisor plain, ToolExecution execution) {
		return ToolCallingAdvisor.builder()
			.toolCallingManager(execution.decorate(PrivateMembers.ADVISOR_MANAGER.get(plain), false))
			.toolExecutionEligibilityChecker(PrivateMembers.ADVISOR_CHECKER.get(plain))
			.conversationHistoryEnabled(PrivateMembers.ADVISOR_KEEPS_HISTORY.get(plain))
			.advisorOrder(plain.getOrder())
			.build();
	}

	boolean hasMemory() {
		return this.advisors.stream().anyMatch(MemoryAdvisor.class::isInstance);
	}

	boolean hasDecoratedManager() {
		return this.tools != null && isDecorated(this.tools);
	}

	CallAdvisorChain forCall(CallAdvisorChain chain) {
		if (this.given == null || this.tools == null || (this.tools == this.given && !mayLoseState())) {
			return chain;
		}
		return (chain.copy(this.given) instanceof BaseAdvisorChain inside) ? join(List.of(this.tools), inside) : chain;
	}

	StreamAdvisorChain forStream(StreamAdvisorChain chain, ToolLoop loop) {
		ToolCallingAdvisor tools = this.tools;
		if (this.given == null || tools == null || !(chain.copy(this.given) instanceof BaseAdvisorChain inside)) {
			return chain;
		}
		// An advisor of the same order could come between the two, and change the calls.
		boolean runsAhead = hasDecoratedManager() && RunAheadAdvisor.canServe(tools)
				&& inside.getStreamAdvisors().stream().noneMatch((advisor) -> advisor.getOrder() == tools.getOrder());
		return join(runsAhead ? List.of(tools, new RunAheadAdvisor(tools, loop)) : List.of(tools), inside);
	}

	private List<? extends Advisor> outside() {
		return this.advisors.subList(0, this.advisors.indexOf(this.given));
	}

	private boolean mayLoseState() {
		return outside().stream()
			.anyMatch((advisor) -> !advisor.getClass().getName().startsWith("dev.geminitools.internal."));
	}

	private BaseAdvisorChain join(List<Advisor> loop, BaseAdvisorChain inside) {
		List<Advisor> front = new ArrayList<>(outside());
		front.removeIf(ToolLoopAdvisor.class::isInstance);
		if (mayLoseState()) {
			front.add(new StateKeepingAdvisor(loop.get(0).getOrder()));
		}
		front.addAll(loop);
		// Each is pushed in front of the last, which decides between equal orders.
		Collections.reverse(front);
		return inside.mutate().pushAll(front).build();
	}

}
