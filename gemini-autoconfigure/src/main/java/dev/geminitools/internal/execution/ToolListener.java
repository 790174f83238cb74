package dev.geminitools.internal.execution;

import java.time.Duration;

import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;

import dev.geminitools.internal.history.ToolResult;

/**
 * Hears of each tool that runs for one request. It is called from any thread, and from
 * several at once. A call that is denied or over a limit does not start, and one that is
 * cancelled or fails the request does not finish.
 */
public interface ToolListener {

	/**
	 * The advisor parameter that holds the listener.
	 */
	String KEY = "gemini-tools.tool-listener";

	void started(ToolCall call);

	void finished(ToolCall call, ToolResult result, Duration duration);

}
