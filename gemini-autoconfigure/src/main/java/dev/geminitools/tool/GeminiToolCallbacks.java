package dev.geminitools.tool;

import java.util.stream.Stream;

import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.Assert;

import dev.geminitools.internal.callback.JavaTools;

/**
 * The callbacks that {@code tools(object)} uses on the auto-configured
 * {@code ChatClient}, for clients and options that are built by hand.
 *
 * @since 0.1.0
 */
public final class GeminiToolCallbacks {

	private GeminiToolCallbacks() {
	}

	/**
	 * Make a tool of each {@code @Tool} method that the objects' classes declare. Its
	 * parameters are described as Jackson binds them, with their Bean Validation
	 * constraints.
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
