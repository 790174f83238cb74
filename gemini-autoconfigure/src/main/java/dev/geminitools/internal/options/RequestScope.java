package dev.geminitools.internal.options;

import java.util.List;

import org.springframework.ai.tool.ToolCallback;

/**
 * What all copies of one request's {@link GeminiOptions} share.
 */
public interface RequestScope {

	/**
	 * Start another scope on the same model.
	 * @return the new scope
	 */
	RequestScope open();

	/**
	 * Add the {@code @Tool} methods that Spring AI has passed over in a tool object.
	 * @param tools the tools that a request starts with
	 * @param inOtherOptions whether some came in options of the application's, which it
	 * may give to a manager itself
	 * @return the tools to offer
	 */
	List<ToolCallback> complete(List<ToolCallback> tools, boolean inOtherOptions);

	/**
	 * Replace the tools that are about to run with {@link StandIn stand-ins}, which apply
	 * the starter's limits and approvals.
	 * @param tools the application's callbacks
	 * @param toManager whether Spring AI's own manager is asking
	 * @return what {@code getToolCallbacks()} gives
	 */
	List<ToolCallback> show(List<ToolCallback> tools, boolean toManager);

}
