package dev.geminitools.internal.callback;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.ai.tool.support.ToolUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;

import dev.geminitools.internal.binding.Constraints;
import dev.geminitools.internal.binding.Conventions;
import dev.geminitools.internal.binding.MethodInput;

/**
 * Makes tools of an object that is passed to a request. They are the methods that Spring
 * AI would offer, described once for each class.
 */
public final class ObjectTools {

	private static final Map<Class<?>, List<ToolMethod>> METHODS = new ConcurrentHashMap<>();

	private ObjectTools() {
	}

	public static List<ToolCallback> of(Object target, Constraints constraints) {
		Class<?> type = AopUtils.isAopProxy(target) ? AopUtils.getTargetClass(target) : target.getClass();
		List<ToolMethod> methods = METHODS.computeIfAbsent(type, ObjectTools::find);
		Assert.notEmpty(methods, () -> "No @Tool annotated methods found in " + target
				+ ". Pass an object that declares some, a ToolCallback or a ToolCallbackProvider.");
		return methods.stream().map((method) -> method.on(target, constraints)).toList();
	}

	private static List<ToolMethod> find(Class<?> type) {
		List<ToolMethod> methods = Stream.of(ReflectionUtils.getDeclaredMethods(type))
			.filter((method) -> ReflectionUtils.USER_DECLARED_METHODS.matches(method)
					&& AnnotationUtils.findAnnotation(method, Tool.class) != null
					&& Stream.of(Function.class, Supplier.class, Consumer.class)
						.noneMatch((kind) -> kind.isAssignableFrom(method.getReturnType())))
			.map((method) -> new ToolMethod(nameOf(method), ToolUtils.getToolDescription(method), method,
					new MethodInput(method, type, Conventions.SPRING_AI), ToolMetadata.from(method)))
			// Reflection has no fixed order, and a request that stays the same can be
			// served from Gemini's cache.
			.sorted(Comparator.comparing(ToolMethod::name))
			.toList();
		Set<String> names = new HashSet<>();
		methods.forEach((method) -> Assert.isTrue(names.add(method.name()),
				() -> "Multiple tools with the same name (%s) found in %s".formatted(method.name(), type.getName())));
		return methods;
	}

	// ToolUtils.getToolName would warn of names that we alias, and of tools not in use.
	public static String nameOf(Method method) {
		Tool tool = AnnotatedElementUtils.findMergedAnnotation(method, Tool.class);
		return (tool != null && StringUtils.hasText(tool.name())) ? tool.name() : method.getName();
	}

	private record ToolMethod(String name, String description, Method method, MethodInput input,
			ToolMetadata metadata) {

		ToolCallback on(Object target, Constraints constraints) {
			JavaToolDefinition definition = new JavaToolDefinition(this.name, this.description, this.input::schema,
					(json) -> this.input.violations(json, constraints, target));
			return new JavaToolCallback(definition, this.metadata, Conventions.SPRING_AI,
					JavaToolCallback.Result.of(this.method), (json, context) -> {
						this.input.requireContext(this.name, context);
						boolean direct = Modifier.isStatic(this.method.getModifiers())
								|| this.method.getDeclaringClass().isInstance(target);
						Method invocable = direct ? this.method
								: AopUtils.selectInvocableMethod(this.method, target.getClass());
						ReflectionUtils.makeAccessible(invocable);
						return () -> this.input.invoke(invocable, target, json, context);
					});
		}

	}

}
