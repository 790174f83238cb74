package dev.geminitools.internal.execution;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.execution.ToolExecutionException;

/**
 * A tool whose value can be had before it becomes text.
 */
interface JavaTool extends ToolCallback {

	@Nullable Object invoke(String input, @Nullable ToolContext context);

	String convert(@Nullable Object value);

	boolean hasDefaultConverter();

	ToolExecutionException failure(Throwable cause);

}
