package dev.geminitools.internal.support;

import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;

/**
 * A person's decisions on a paused turn, in terms that Spring AI 2.0 can load.
 */
public interface Resumption {

	/**
	 * Run the turn.
	 * @param manager the manager that runs it
	 * @param prompt the conversation and the tools
	 * @param paused a response that holds the paused message
	 * @param admission runs no tool, and throws as the manager does for calls that wait
	 * @return the manager's result
	 */
	ToolExecutionResult resume(ToolCallingManager manager, Prompt prompt, ChatResponse paused, Runnable admission);

}
