package dev.geminitools.internal.execution;

import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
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

import dev.geminitools.internal.support.PrivateField;

/**
 * What Spring AI's advisor and callbacks were built with, for which they have no
 * accessors. It is only ever read.
 */
public final class SpringAiFields {

	private static final List<Field> ALL = new ArrayList<>();

	static final PrivateField<ToolCallingManager> BUILDER_MANAGER = field(ToolCallingAdvisor.Builder.class,
			"toolCallingManager");

	static final PrivateField<ToolCallingManager> ADVISOR_MANAGER = field(ToolCallingAdvisor.class,
			"toolCallingManager");

	static final PrivateField<ToolExecutionEligibilityChecker> ADVISOR_CHECKER = field(ToolCallingAdvisor.class,
			"toolExecutionEligibilityChecker");

	static final PrivateField<Boolean> ADVISOR_KEEPS_HISTORY = field(ToolCallingAdvisor.class,
			"conversationHistoryEnabled");

	static final PrivateField<ToolCallResultConverter> METHOD_CONVERTER = field(MethodToolCallback.class,
			"toolCallResultConverter");

	static final PrivateField<ToolCallResultConverter> FUNCTION_CONVERTER = field(FunctionToolCallback.class,
			"toolCallResultConverter");

	static final PrivateField<Type> FUNCTION_INPUT = field(FunctionToolCallback.class, "toolInputType");

	static final PrivateField<BiFunction<@Nullable Object, @Nullable ToolContext, Object>> FUNCTION = field(
			FunctionToolCallback.class, "toolFunction");

	private SpringAiFields() {
	}

	public static void registerHints(RuntimeHints hints) {
		ALL.forEach(hints.reflection()::registerField);
	}

	private static <T> PrivateField<T> field(Class<?> owner, String name) {
		PrivateField<T> field = PrivateField.of(owner, name);
		ALL.add(field.field());
		return field;
	}

}
