package dev.geminitools.internal.execution;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.DefaultToolCallResultConverter;
import org.springframework.ai.tool.execution.ToolCallResultConverter;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.core.ResolvableType;

import dev.geminitools.internal.callback.DeferredTypes;
import dev.geminitools.internal.callback.JavaTool;
import dev.geminitools.internal.callback.MethodCallbacks;

/**
 * Gets at the value of one of Spring AI's own callbacks, through a copy of it whose
 * result converter only keeps that value.
 */
record SpringAiTool(ToolCallback callback, Function<ToolCallResultConverter, ToolCallback> copy,
		ToolCallResultConverter converter, @Nullable Type returnType) implements JavaTool {

	static @Nullable JavaTool of(ToolCallback callback) {
		Method method = MethodCallbacks.method(callback);
		if (method != null) {
			return new SpringAiTool(callback,
					(converter) -> new MethodToolCallback(callback.getToolDefinition(), callback.getToolMetadata(),
							method, MethodCallbacks.target(callback), converter),
					SpringAiFields.METHOD_CONVERTER.get(callback), valueType(method));
		}
		// A subclass may do more than its copy would.
		if (callback.getClass() == FunctionToolCallback.class) {
			return new SpringAiTool(callback,
					(converter) -> new FunctionToolCallback<>(callback.getToolDefinition(), callback.getToolMetadata(),
							SpringAiFields.FUNCTION_INPUT.get(callback), SpringAiFields.FUNCTION.get(callback),
							converter),
					SpringAiFields.FUNCTION_CONVERTER.get(callback), null);
		}
		return null;
	}

	private static Type valueType(Method method) {
		return DeferredTypes.valueType(ResolvableType.forMethodReturnType(method));
	}

	@Override
	public @Nullable Object invoke(String input, @Nullable ToolContext context) {
		AtomicReference<@Nullable Object> kept = new AtomicReference<>();
		this.copy.apply((value, type) -> {
			kept.set(value);
			return "";
		}).call(input, context);
		return kept.get();
	}

	@Override
	public String convert(@Nullable Object value) {
		return this.converter.convert(value, this.returnType);
	}

	@Override
	public boolean hasDefaultConverter() {
		return this.converter instanceof DefaultToolCallResultConverter;
	}

	@Override
	public ToolExecutionException failure(Throwable cause) {
		return new ToolExecutionException(getToolDefinition(), cause);
	}

	@Override
	public ToolDefinition getToolDefinition() {
		return this.callback.getToolDefinition();
	}

	@Override
	public String call(String input) {
		return this.callback.call(input);
	}

}
