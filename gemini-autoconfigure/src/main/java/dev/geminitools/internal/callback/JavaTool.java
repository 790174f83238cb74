package dev.geminitools.internal.callback;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.execution.ToolExecutionException;

/**
 * A tool that runs Java code, with its call split in two so that the value can be seen
 * before it becomes text.
 */
public interface JavaTool extends ToolCallback {

	/**
	 * Bind the arguments and run the tool.
	 * @param input the arguments as JSON
	 * @param context the request's context
	 * @return what the tool returned; a {@code Mono} for a suspending function
	 * @throws ToolExecutionException as {@link #call} does
	 */
	@Nullable Object invoke(String input, @Nullable ToolContext context);

	/**
	 * Turn a value into text with the tool's own converter.
	 * @param value what the tool returned, or what that completed with
	 * @return the text for the model
	 */
	String convert(@Nullable Object value);

	/**
	 * Tell whether the tool leaves its results to Spring AI's default converter.
	 * @return {@code false} if it names a converter of its own
	 */
	boolean hasDefaultConverter();

	/**
	 * Wrap a failure as {@link #invoke} would.
	 * @param cause what the tool threw, or what its deferred value failed with
	 * @return the exception to throw
	 */
	ToolExecutionException failure(Throwable cause);

}
