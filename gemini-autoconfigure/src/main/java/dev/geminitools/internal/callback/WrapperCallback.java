package dev.geminitools.internal.callback;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.util.ReflectionUtils;

/**
 * An application's wrapper around one of Spring AI's own callbacks, with a definition
 * that checks the constraints of the method or function inside.
 *
 * @param wrapper the application's callback, which still runs each call
 * @param definition the wrapper's name, description and schema, with the check
 */
record WrapperCallback(ToolCallback wrapper, JavaToolDefinition definition) implements ToolCallback {

	// Wrappers can refer to each other.
	private static final int MAX_DEPTH = 5;

	private static final ClassValue<List<Field>> CALLBACK_FIELDS = new ClassValue<>() {

		@Override
		protected List<Field> computeValue(Class<?> type) {
			List<Field> fields = new ArrayList<>();
			ReflectionUtils.doWithFields(type, fields::add, (field) -> !Modifier.isStatic(field.getModifiers())
					&& ToolCallback.class.isAssignableFrom(field.getType()) && field.trySetAccessible());
			return List.copyOf(fields);
		}

	};

	// Null unless the wrapper holds exactly one callback and shows that callback's
	// schema. Otherwise the arguments may not be the ones that the inner callback gets.
	static @Nullable ToolCallback springAisCallbackIn(ToolCallback wrapper) {
		ToolCallback outer = wrapper;
		for (int depth = 0; depth < MAX_DEPTH; depth++) {
			List<Field> fields = CALLBACK_FIELDS.get(outer.getClass());
			if (fields.size() != 1 || !(ReflectionUtils.getField(fields.get(0), outer) instanceof ToolCallback inner)) {
				return null;
			}
			if (inner instanceof MethodToolCallback || inner.getClass() == FunctionToolCallback.class) {
				return inner.getToolDefinition().inputSchema().equals(wrapper.getToolDefinition().inputSchema()) ? inner
						: null;
			}
			outer = inner;
		}
		return null;
	}

	@Override
	public ToolDefinition getToolDefinition() {
		return this.definition;
	}

	@Override
	public ToolMetadata getToolMetadata() {
		return this.wrapper.getToolMetadata();
	}

	@Override
	public String call(String input) {
		return this.wrapper.call(input);
	}

	@Override
	public String call(String input, @Nullable ToolContext context) {
		return this.wrapper.call(input, context);
	}

}
