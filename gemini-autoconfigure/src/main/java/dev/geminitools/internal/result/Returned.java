package dev.geminitools.internal.result;

import java.util.function.Function;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.execution.ToolCallResultConverter;
import org.springframework.core.ResolvableType;

/**
 * What a Java tool has returned.
 *
 * @param tool the tool's name
 * @param value the value, not yet awaited
 * @param declared its declared type, or {@link ResolvableType#NONE}
 * @param converter the tool's result converter
 * @param failure makes the exception for a deferred value or a converter that fails
 */
public record Returned(String tool, @Nullable Object value, ResolvableType declared, ToolCallResultConverter converter,
		Function<Throwable, RuntimeException> failure) {
}
