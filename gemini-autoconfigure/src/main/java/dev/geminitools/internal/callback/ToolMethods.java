package dev.geminitools.internal.callback;

import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

import org.springframework.ai.tool.annotation.Tool;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

/**
 * Which methods are tools, and what they are called.
 */
public final class ToolMethods {

	private ToolMethods() {
	}

	// In order of name: reflection has no fixed order, and a request that stays the same
	// can be served from Gemini's cache.
	static List<Method> of(Class<?> type) {
		ReflectionUtils.MethodFilter isTool = (method) -> AnnotatedElementUtils.hasAnnotation(method, Tool.class)
				&& !returnsFunction(method);
		List<Method> methods = MethodIntrospector.selectMethods(type, isTool)
			.stream()
			.sorted(Comparator.comparing(ToolMethods::nameOf))
			.toList();
		Set<String> names = new HashSet<>();
		methods.forEach((method) -> Assert.isTrue(names.add(nameOf(method)),
				() -> "Multiple tools with the same name (%s) found in %s".formatted(nameOf(method), type.getName())));
		return methods;
	}

	// Spring AI's tools(object) passes over an inherited method, and over one that
	// returns a Page, which is a Supplier.
	static boolean isFoundBySpringAi(Method method, Class<?> type) {
		return (method.getDeclaringClass() == type
				|| (method.isDefault() && List.of(type.getInterfaces()).contains(method.getDeclaringClass())))
				&& !isFunction(method.getReturnType());
	}

	// A method that returns a function is a factory and not a tool. A Page is a Supplier,
	// but counts as data.
	public static boolean returnsFunction(Method method) {
		return isFunction(method.getReturnType()) && !Iterable.class.isAssignableFrom(method.getReturnType());
	}

	private static boolean isFunction(Class<?> type) {
		return Stream.of(Function.class, Supplier.class, Consumer.class)
			.anyMatch((kind) -> kind.isAssignableFrom(type));
	}

	// ToolUtils.getToolName would warn of names that we alias, and of tools not in use.
	public static String nameOf(Method method) {
		Tool tool = AnnotatedElementUtils.findMergedAnnotation(method, Tool.class);
		return (tool != null && StringUtils.hasText(tool.name())) ? tool.name() : method.getName();
	}

}
