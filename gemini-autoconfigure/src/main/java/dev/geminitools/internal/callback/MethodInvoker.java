package dev.geminitools.internal.callback;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Objects;
import java.util.concurrent.Callable;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.aop.support.AopUtils;
import org.springframework.util.ReflectionUtils;

import dev.geminitools.internal.binding.MethodInput;

/**
 * Runs a method of an object that was passed to a request.
 *
 * @param method the method as its class declares it
 * @param input its parameters
 * @param target the object or its proxy; {@code null} for a static method
 */
record MethodInvoker(Method method, MethodInput input, @Nullable Object target) implements JavaToolCallback.Invoker {

	@Override
	public Callable<?> prepare(String json, ToolContext context) {
		Object target = Objects.requireNonNullElse(this.target, this.method.getDeclaringClass());
		boolean direct = Modifier.isStatic(this.method.getModifiers())
				|| this.method.getDeclaringClass().isInstance(target);
		Method invocable = direct ? this.method : AopUtils.selectInvocableMethod(this.method, target.getClass());
		ReflectionUtils.makeAccessible(invocable);
		return () -> this.input.invoke(invocable, target, json, context);
	}

}
