package dev.geminitools.tool;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.ai.tool.support.ToolUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.ReflectionUtils.MethodFilter;
import org.springframework.util.function.SingletonSupplier;

import dev.geminitools.error.ToolSelectionException;
import dev.geminitools.internal.binding.BindingMode;
import dev.geminitools.internal.binding.MethodInput;
import dev.geminitools.internal.callback.JavaToolCallback;
import dev.geminitools.internal.callback.JavaToolDefinition;
import dev.geminitools.internal.callback.JavaTools;
import dev.geminitools.internal.callback.ToolMethods;

/**
 * Makes tools of a bean's {@link Tool @Tool} methods.
 */
final class MethodTools {

	private static final Log logger = LogFactory.getLog(MethodTools.class);

	private MethodTools() {
	}

	static List<ToolCandidate> of(ScannedBean bean, JavaTools javaTools) {
		List<Method> methods = new ArrayList<>(toolMethods(bean.type()));
		Object instance = bean.instance();
		if (instance != null && Proxy.isProxyClass(instance.getClass())) {
			// As with a repository, the proxy may have an interface that its target
			// lacks.
			Arrays.stream(instance.getClass().getInterfaces())
				.filter((type) -> !type.isAssignableFrom(bean.type()))
				.flatMap((type) -> toolMethods(type).stream())
				.filter((method) -> !methods.contains(method))
				.forEachOrdered(methods::add);
		}
		return methods.stream().map((method) -> candidate(bean, method, javaTools)).toList();
	}

	static List<Method> toolMethods(Class<?> type) {
		if (!mentionsTool(type)) {
			return List.of();
		}
		MethodFilter isTool = (method) -> AnnotatedElementUtils.hasAnnotation(method, Tool.class)
				&& !ToolMethods.returnsFunction(method);
		return List.copyOf(MethodIntrospector.selectMethods(type, isTool));
	}

	// Nearly no bean has a @Tool annotation, and looking for one is far cheaper than
	// resolving each method.
	private static boolean mentionsTool(@Nullable Class<?> type) {
		if (type == null || type.getName().startsWith("java.")) {
			return false;
		}
		for (Method method : declaredMethods(type)) {
			for (Annotation annotation : method.getDeclaredAnnotations()) {
				if (annotation instanceof Tool
						|| AnnotatedElementUtils.isAnnotated(annotation.annotationType(), Tool.class)) {
					return true;
				}
			}
		}
		return mentionsTool(type.getSuperclass())
				|| Arrays.stream(type.getInterfaces()).anyMatch(MethodTools::mentionsTool);
	}

	static List<Method> declaredMethods(Class<?> type) {
		try {
			return Arrays.asList(ReflectionUtils.getDeclaredMethods(type));
		}
		catch (IllegalStateException ex) {
			logger.debug(type.getName() + " refers to a missing class, so it is not searched for tools", ex);
			return List.of();
		}
	}

	static Tool annotation(Method toolMethod) {
		return Objects.requireNonNull(AnnotatedElementUtils.findMergedAnnotation(toolMethod, Tool.class));
	}

	private static ToolCandidate candidate(ScannedBean bean, Method method, JavaTools javaTools) {
		String name = ToolMethods.nameOf(method);
		return new ToolCandidate(name, bean.name(), method, bean.instance(),
				SingletonSupplier.of(() -> callback(name, bean, method, javaTools)));
	}

	private static ToolCallback callback(String name, ScannedBean bean, Method method, JavaTools javaTools) {
		if (bean.instance() != null) {
			invocable(name, method, bean.instance());
		}
		MethodInput input = javaTools.types().input(method, bean.type(), BindingMode.BEAN);
		JavaToolDefinition definition = new JavaToolDefinition(name, ToolUtils.getToolDescription(method),
				input::schema, (json) -> input.violations(json, bean.instance()));
		return new JavaToolCallback(javaTools, definition, ToolMetadata.from(method), BindingMode.BEAN,
				JavaToolCallback.Result.of(method), (json, context) -> {
					Object target = bean.get();
					Method invocable = invocable(name, method, target);
					return () -> input.invoke(invocable, target, json, context);
				});
	}

	// The method as the bean's proxy has it, so that transactions and security apply.
	private static Method invocable(String name, Method method, Object target) {
		String subject = "The tool '%s' (%s)".formatted(name, ClassUtils.getQualifiedMethodName(method));
		int modifiers = method.getModifiers();
		boolean isStatic = Modifier.isStatic(modifiers);
		if (!isStatic && AopUtils.isCglibProxy(target)
				&& (Modifier.isFinal(modifiers) || Modifier.isPrivate(modifiers))) {
			throw new ToolSelectionException(
					subject + " is private or final, so its bean's proxy cannot pass calls on to it.",
					"Make the method neither private nor final.");
		}
		try {
			Method invocable = isStatic ? method : AopUtils.selectInvocableMethod(method, target.getClass());
			ReflectionUtils.makeAccessible(invocable);
			return invocable;
		}
		catch (IllegalStateException ex) {
			throw new ToolSelectionException(subject + " is in none of the interfaces that its bean's proxy has.",
					"Declare the method in one of them, or proxy the class (spring.aop.proxy-target-class=true).", ex);
		}
	}

}
