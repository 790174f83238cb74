package dev.geminitools.internal.springai21;

import java.util.Objects;

import okhttp3.Interceptor;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallDecision;
import org.springframework.ai.model.tool.ToolCallDecisions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.aop.support.AopUtils;
import org.springframework.util.ClassUtils;

import dev.geminitools.internal.support.ToolManagerDecorator;

/**
 * A {@link ToolManagerDecorator} that also intercepts Spring AI 2.1's
 * {@code executeToolCalls} with decisions, which resumes a paused turn.
 */
public final class DecisionsManagerDecorator extends ToolManagerDecorator {

	private DecisionsManagerDecorator(ToolCallingManager delegate, Interceptor interceptor) {
		super(delegate, interceptor);
	}

	public static ToolManagerDecorator of(ToolCallingManager delegate, Interceptor interceptor) {
		return new DecisionsManagerDecorator(delegate, interceptor);
	}

	@Override
	public ToolExecutionResult executeToolCalls(Prompt prompt, ChatResponse response, ToolCallDecisions decisions) {
		return interceptor().execute(prompt, response, new Decided(delegate(), decisions));
	}

	@Override
	public ToolExecutionResult executeToolCalls(Prompt prompt, ChatResponse response) {
		return interceptor().execute(prompt, response, new Undecided(delegate()));
	}

	private record Undecided(ToolCallingManager manager) implements Invocation {

		@Override
		public ToolExecutionResult proceed(Prompt prompt, ChatResponse response) {
			return this.manager.executeToolCalls(prompt, response);
		}

		@Override
		public Invocation withoutAsking() {
			boolean takesDecisions = !ClassUtils
				.getMethod(AopUtils.getTargetClass(this.manager), "executeToolCalls", Prompt.class, ChatResponse.class,
						ToolCallDecisions.class)
				.isDefault();
			return takesDecisions
					? (prompt, response) -> this.manager.executeToolCalls(prompt, response, allowAll(response)) : this;
		}

		private static ToolCallDecisions allowAll(ChatResponse response) {
			return new ToolCallDecisions(response.getResults()
				.stream()
				.map(Generation::getOutput)
				.filter(AssistantMessage::hasToolCalls)
				.limit(1)
				.flatMap((calls) -> ToolCallDecisions.toolCallKeys(calls).stream())
				.map(ToolCallDecision::allow)
				.toList());
		}

	}

	private record Decided(ToolCallingManager manager, ToolCallDecisions decisions) implements Invocation {

		@Override
		public ToolExecutionResult proceed(Prompt prompt, ChatResponse response) {
			return this.manager.executeToolCalls(prompt, response, this.decisions);
		}

		// A call without an id is keyed by its index, which is 0 once it stands alone. So
		// the decision is given again under the new key.
		@Override
		public Invocation forCall(AssistantMessage message, int index) {
			ToolCallDecision decision = Objects.requireNonNull(decisionOn(message, index));
			return (prompt, response) -> {
				String key = ToolCallDecisions.toolCallKeys(response.getResults().get(0).getOutput()).get(0);
				return this.manager.executeToolCalls(prompt, response,
						ToolCallDecisions.of(new ToolCallDecision(key, decision.allowed(), decision.message())));
			};
		}

		@Override
		public boolean isDecided() {
			return true;
		}

		@Override
		public boolean denies(AssistantMessage message, int index) {
			ToolCallDecision decision = decisionOn(message, index);
			return decision != null && !decision.allowed();
		}

		private @Nullable ToolCallDecision decisionOn(AssistantMessage message, int index) {
			return this.decisions.decisionOn(ToolCallDecisions.toolCallKeys(message).get(index));
		}

	}

}
