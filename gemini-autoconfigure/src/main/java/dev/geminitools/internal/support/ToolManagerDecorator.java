package dev.geminitools.internal.support;

import java.util.List;

import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.definition.ToolDefinition;

/**
 * Puts an {@link Interceptor} around each batch that a {@link ToolCallingManager} runs.
 * It names no type of Spring AI 2.1, whose overload with decisions
 * {@code DecisionsManagerDecorator} adds.
 */
public class ToolManagerDecorator implements ToolCallingManager {

	private final ToolCallingManager delegate;

	private final Interceptor interceptor;

	public ToolManagerDecorator(ToolCallingManager delegate, Interceptor interceptor) {
		this.delegate = delegate;
		this.interceptor = interceptor;
	}

	public ToolCallingManager delegate() {
		return this.delegate;
	}

	protected Interceptor interceptor() {
		return this.interceptor;
	}

	@Override
	public List<ToolDefinition> resolveToolDefinitions(ToolCallingChatOptions options) {
		return this.delegate.resolveToolDefinitions(options);
	}

	@Override
	public ToolExecutionResult executeToolCalls(Prompt prompt, ChatResponse response) {
		return this.interceptor.execute(prompt, response, this.delegate::executeToolCalls);
	}

	@FunctionalInterface
	public interface Interceptor {

		ToolExecutionResult execute(Prompt prompt, ChatResponse response, Invocation invocation);

	}

	/**
	 * A call of the decorated manager, with any decisions that a person made on the
	 * batch.
	 */
	@FunctionalInterface
	public interface Invocation {

		ToolExecutionResult proceed(Prompt prompt, ChatResponse response);

		// The invocation for a response that holds only the batch's call at this index.
		default Invocation forCall(AssistantMessage message, int index) {
			return withoutAsking();
		}

		default boolean isDecided() {
			return false;
		}

		// For calls that need no confirmation, so that the manager's policy is not asked
		// again.
		default Invocation withoutAsking() {
			return this;
		}

		default boolean denies(AssistantMessage message, int index) {
			return false;
		}

	}

}
