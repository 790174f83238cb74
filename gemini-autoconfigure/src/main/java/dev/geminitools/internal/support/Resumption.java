package dev.geminitools.internal.support;

import java.util.List;
import java.util.function.Supplier;

import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;

/**
 * A person's decisions on a paused turn, in terms that Spring AI 2.0 can load.
 */
public interface Resumption {

	/**
	 * Run the paused calls.
	 * @param manager the manager that runs them
	 * @param prompt the conversation and the tools
	 * @param paused a response that holds the paused message
	 * @param waited the keys of the calls that waited when the turn was paused
	 * @param waitNow gives the keys of those that would wait now
	 * @return the manager's result
	 */
	ToolExecutionResult resume(ToolCallingManager manager, Prompt prompt, ChatResponse paused, List<String> waited,
			Supplier<List<String>> waitNow);

}
