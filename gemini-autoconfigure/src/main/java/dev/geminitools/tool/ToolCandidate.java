package dev.geminitools.tool;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.util.ClassUtils;

import dev.geminitools.internal.callback.MethodCallbacks;

/**
 * A tool whose name is known. Its callback is made only when it is selected, so that a
 * faulty tool that nobody asks for does no harm.
 *
 * @param name the tool's name
 * @param beanName the bean that it was found on
 * @param method the method that it runs, if known
 * @param target the object that the method runs on, if that is known and always the same
 * @param callback gives the callback, the same one each time
 */
record ToolCandidate(String name, String beanName, @Nullable Method method, @Nullable Object target,
		Supplier<ToolCallback> callback) {

	static ToolCandidate of(String beanName, ToolCallback callback) {
		return new ToolCandidate(callback.getToolDefinition().name(), beanName, MethodCallbacks.method(callback),
				MethodCallbacks.target(callback), () -> callback);
	}

	boolean isSameToolAs(ToolCandidate other) {
		if (this.method == null || other.method == null) {
			return this.method == null && other.method == null && this.callback.get() == other.callback.get();
		}
		if (!this.method.equals(other.method)) {
			return false;
		}
		if (this.target != null && other.target != null) {
			return withoutProxies(this.target) == withoutProxies(other.target);
		}
		// A lazy or scoped bean cannot be compared, but two of them are never one tool.
		return this.target != null || other.target != null || Modifier.isStatic(this.method.getModifiers());
	}

	String origin() {
		String bean = "bean '" + this.beanName + "'";
		return (this.method != null) ? ClassUtils.getQualifiedMethodName(this.method) + " of " + bean : bean;
	}

	private static Object withoutProxies(Object object) {
		Object target = AopProxyUtils.getSingletonTarget(object);
		return (target != null) ? withoutProxies(target) : object;
	}

}
