package dev.geminitools.internal.callback;

import java.lang.reflect.Method;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;

import dev.geminitools.internal.support.PrivateMembers;

/**
 * Tells what one of Spring AI's {@link MethodToolCallback}s runs, for which it has no
 * accessors.
 */
public final class MethodCallbacks {

	private MethodCallbacks() {
	}

	public static @Nullable Method method(ToolCallback callback) {
		return (callback instanceof MethodToolCallback) ? PrivateMembers.TOOL_METHOD.find(callback) : null;
	}

	public static @Nullable Object target(ToolCallback callback) {
		return (callback instanceof MethodToolCallback) ? PrivateMembers.TOOL_OBJECT.find(callback) : null;
	}

}
