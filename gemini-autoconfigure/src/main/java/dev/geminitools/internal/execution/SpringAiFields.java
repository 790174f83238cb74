package dev.geminitools.internal.execution;

import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionEligibilityChecker;
import org.springframework.ai.tool.execution.ToolCallResultConverter;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;

/**
 * What Spring AI's advisor and callbacks were built with, for which they have no
 * accessors. It is only ever read.
 */
public final class SpringAiFields {

	private static final List<Field> ALL = new ArrayList<>();

	static final Accessor<ToolCallingManager> BUILDER_MANAGER = accessor(ToolCallingAdvisor.Builder.class,
			"toolCallingManager");

	static final Accessor<ToolCallingManager> ADVISOR_MANAGER = accessor(ToolCallingAdvisor.class,
			"toolCallingManager");

	static final Accessor<ToolExecutionEligibilityChecker> ADVISOR_CHECKER = accessor(ToolCallingAdvisor.class,
			"toolExecutionEligibilityChecker");

	static final Accessor<Boolean> ADVISOR_KEEPS_HISTORY = accessor(ToolCallingAdvisor.class,
			"conversationHistoryEnabled");

	static final Accessor<ToolCallResultConverter> METHOD_CONVERTER = accessor(MethodToolCallback.class,
			"toolCallResultConverter");

	static final Accessor<ToolCallResultConverter> FUNCTION_CONVERTER = accessor(FunctionToolCallback.class,
			"toolCallResultConverter");

	static final Accessor<Type> FUNCTION_INPUT = accessor(FunctionToolCallback.class, "toolInputType");

	static final Accessor<BiFunction<@Nullable Object, @Nullable ToolContext, Object>> FUNCTION = accessor(
			FunctionToolCallback.class, "toolFunction");

	private SpringAiFields() {
	}

	public static void registerHints(RuntimeHints hints) {
		ALL.forEach(hints.reflection()::registerField);
	}

	private static <T> Accessor<T> accessor(Class<?> owner, String name) {
		Field field = ReflectionUtils.findField(owner, name);
		Assert.state(field != null, () -> "This version of Spring AI is not supported: " + owner.getName()
				+ " has no field '" + name + "'");
		ReflectionUtils.makeAccessible(field);
		ALL.add(field);
		return new Accessor<>(field);
	}

	record Accessor<T>(Field field) {

		@SuppressWarnings("unchecked")
		T of(Object owner) {
			return (T) Objects.requireNonNull(ReflectionUtils.getField(this.field, owner));
		}

	}

}
