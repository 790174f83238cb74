package dev.geminitools.internal.binding;

import java.lang.reflect.Field;
import java.lang.reflect.Method;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;

/**
 * Tells what one of Spring AI's {@link MethodToolCallback}s runs, for which it has no
 * accessors.
 */
public final class MethodCallbacks {

	public static final Field METHOD = field("toolMethod");

	public static final Field TARGET = field("toolObject");

	private MethodCallbacks() {
	}

	public static @Nullable Method method(ToolCallback callback) {
		return (callback instanceof MethodToolCallback) ? (Method) ReflectionUtils.getField(METHOD, callback) : null;
	}

	public static @Nullable Object target(ToolCallback callback) {
		return (callback instanceof MethodToolCallback) ? ReflectionUtils.getField(TARGET, callback) : null;
	}

	private static Field field(String name) {
		Field field = ReflectionUtils.findField(MethodToolCallback.class, name);
		Assert.state(field != null,
				() -> "This version of Spring AI is not supported: MethodToolCallback has no field '" + name + "'");
		ReflectionUtils.makeAccessible(field);
		return field;
	}

}
