package dev.geminitools.internal.loop;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.MemoryAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.ToolAdvisor;

import dev.geminitools.internal.execution.ToolExecution;
import dev.geminitools.internal.execution.ToolLoop;
import dev.geminitools.internal.support.PrivateMembers;
import dev.geminitools.internal.support.ToolManagerDecorator;

/**
 * Rebuilds the advisors that follow {@link ToolLoopAdvisor} in one request's chain.
 * Spring AI's {@link ToolCallingAdvisor} gets a decorated manager, and the starter's own
 * advisors are put around it.
 */
final class LoopChain {

	private final List<? extends Advisor> advisors;

	private final @Nullable ToolCallingAdvisor given;

	// The given advisor, or a copy of it that has a decorated manager. A subclass cannot
	// be copied.
	private final @Nullable ToolCallingAdvisor toolAdvisor;

	private final ToolLoop loop;

	LoopChain(List<? extends Advisor> chain, Advisor first, ToolLoop loop) {
		this.advisors = chain.subList(chain.indexOf(first) + 1, chain.size());
		this.given = first(ToolCallingAdvisor.class, this.advisors);
		this.toolAdvisor = (this.given != null && this.given.getClass() == ToolCallingAdvisor.class
				&& !isDecorated(this.given)) ? decorated(this.given, loop.execution()) : this.given;
		this.loop = loop;
	}

	private static <T> @Nullable T first(Class<T> type, List<? extends Advisor> chain) {
		return chain.stream().filter(type::isInstance).map(type::cast).findFirst().orElse(null);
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
		return first(MemoryAdvisor.class, this.advisors) != null;
	}

	boolean runsTools() {
		return first(ToolAdvisor.class, this.advisors) != null;
	}

	// A subclass of ToolCallingAdvisor can give its manager options without the
	// RequestState, so that manager may not store a paused turn.
	boolean hasManagerThatStoresPauses() {
		return this.toolAdvisor != null && this.toolAdvisor.getClass() == ToolCallingAdvisor.class;
	}

	Set<String> advisorClasses() {
		return this.advisors.stream()
			.filter(LoopChain::isApplications)
			.map((advisor) -> advisor.getClass().getName())
			.collect(Collectors.toSet());
	}

	CallAdvisorChain forCall(CallAdvisorChain chain, ChatClientRequest request) {
		if (this.given == null || this.toolAdvisor == null || (this.toolAdvisor == this.given && !mayLoseState()
				&& first(ResumeAdvisor.class, this.advisors) == null)) {
			return chain;
		}
		return (chain.copy(this.given) instanceof BaseAdvisorChain inside)
				? join(request, this.toolAdvisor, List.of(), inside) : chain;
	}

	StreamAdvisorChain forStream(StreamAdvisorChain chain, ChatClientRequest request, LostErrorWatch watch) {
		ToolCallingAdvisor tools = this.toolAdvisor;
		if (this.given == null || tools == null || !(chain.copy(this.given) instanceof BaseAdvisorChain inside)) {
			return chain;
		}
		// An advisor with the order of the ToolCallingAdvisor could come between it and
		// RunAheadAdvisor, and change the calls.
		boolean runsAhead = isDecorated(tools) && RunAheadAdvisor.canServe(tools)
				&& inside.getStreamAdvisors().stream().noneMatch((advisor) -> advisor.getOrder() == tools.getOrder());
		List<Advisor> added = new ArrayList<>();
		if (runsAhead) {
			added.add(new RunAheadAdvisor(tools, this.loop));
		}
		if (!advisorClasses().isEmpty()) {
			added.add(new FatalErrorAdvisor(watch::end));
		}
		return join(request, tools, added, inside);
	}

	private List<? extends Advisor> outside() {
		return this.advisors.subList(0, this.advisors.indexOf(this.given));
	}

	private boolean mayLoseState() {
		return outside().stream().anyMatch(LoopChain::isApplications);
	}

	private static boolean isApplications(Advisor advisor) {
		return !advisor.getClass().getName().startsWith("dev.geminitools.internal.");
	}

	private BaseAdvisorChain join(ChatClientRequest request, ToolCallingAdvisor tools, List<Advisor> addedInside,
			BaseAdvisorChain inside) {
		List<Advisor> front = new ArrayList<>(outside());
		front.removeIf(ToolLoopAdvisor.class::isInstance);
		ResumeAdvisor asked = first(ResumeAdvisor.class, front);
		if (asked != null) {
			addSteps(new Resume(asked, request, this.loop, tools), front, front.indexOf(asked), tools.getOrder());
		}
		if (mayLoseState()) {
			front.add(new StateKeepingAdvisor(tools.getOrder()));
		}
		front.add(tools);
		front.addAll(addedInside);
		// pushAll puts each advisor before the previous one, and that position decides
		// between equal orders.
		Collections.reverse(front);
		return inside.mutate().pushAll(front).build();
	}

	// The paused calls run after as many advisors as possible, but before the first
	// MemoryAdvisor, which has to store their results.
	private static void addSteps(Resume resume, List<Advisor> front, int start, int loopOrder) {
		front.set(start, new ResumeStep(front.get(start).getOrder(), resume::take, resume::end));
		front.add(new ResumeStep(loopOrder, resume::answerDirectly));
		int run = start + 1;
		while (run < front.size() - 1 && !resume.expectsUnknownMemory() && !(front.get(run) instanceof MemoryAdvisor)) {
			run++;
		}
		front.add(run, new ResumeStep(front.get(run).getOrder(), resume::runCalls));
	}

}
