package dev.geminitools.tool;

import java.util.stream.Stream;

import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.Assert;

import dev.geminitools.internal.callback.JavaTools;

/**
 * The callbacks that {@code tools(object)} uses on the auto-configured
 * {@code ChatClient}, for code that filters or wraps them. They check their own
 * arguments.
 *
 * @since 0.1.0
 */
public final class GeminiToolCallbacks {

	/**
	 * The key under which a tool finds the id of its call in its {@code ToolContext}. It
	 * is the same when a paused turn is resumed, so it can serve as an idempotency key.
	 */
	public static final String CALL_ID = "gemini-tools.call-id";

	private GeminiToolCallbacks() {
	}

	/**
	 * Make a tool of each {@code @Tool} method that the objects' classes declare or
	 * inherit. Its parameters are described as Jackson binds them, with their Bean
	 * Validation constraints.
	 * @param objects the objects to run the methods on
	 * @return the tools
	 * @throws IllegalArgumentException if an object has no such method
	 */
	public static ToolCallback[] from(Object... objects) {
		Assert.noNullElements(objects, "'objects' must not contain null");
		return Stream.of(objects)
			.flatMap((object) -> JavaTools.standalone(object.getClass()).of(object).stream())
			.toArray(ToolCallback[]::new);
	}

}
