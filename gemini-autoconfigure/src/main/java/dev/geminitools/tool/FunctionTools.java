package dev.geminitools.tool;

import java.lang.reflect.Type;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.execution.DefaultToolCallResultConverter;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.core.ResolvableType;
import org.springframework.util.function.SingletonSupplier;

import dev.geminitools.error.ToolSelectionException;
import dev.geminitools.internal.binding.BindingMode;
import dev.geminitools.internal.binding.JavaValues;
import dev.geminitools.internal.binding.ValueInput;
import dev.geminitools.internal.callback.JavaToolCallback;
import dev.geminitools.internal.callback.JavaToolDefinition;
import dev.geminitools.internal.callback.JavaTools;

/**
 * Makes a tool of a function bean that carries {@code @Description}.
 */
final class FunctionTools {

	private static final List<Class<?>> KINDS = List.of(Function.class, BiFunction.class, Supplier.class,
			Consumer.class);

	private FunctionTools() {
	}

	static boolean isFunction(Class<?> type) {
		return kindOf(type) != null;
	}

	static @Nullable Class<?> kindOf(Class<?> type) {
		for (Class<?> kind : KINDS) {
			if (kind.isAssignableFrom(type)) {
				return kind;
			}
		}
		return null;
	}

	static List<ToolCandidate> of(ScannedBean bean, JavaTools javaTools) {
		Class<?> kind = kindOf(bean.type());
		String description = (kind != null) ? bean.description() : null;
		if (kind == null || description == null) {
			return List.of();
		}
		return List.of(new ToolCandidate(bean.name(), bean.name(), null, null,
				SingletonSupplier.of(() -> callback(bean, kind, description, javaTools))));
	}

	private static ToolCallback callback(ScannedBean bean, Class<?> kind, String description, JavaTools javaTools) {
		ResolvableType signature = bean.as(kind);
		if (kind != Supplier.class && signature.getGeneric(0).resolve() == null) {
			throw new ToolSelectionException(
					"The input type of the tool bean '%s' is not known.".formatted(bean.name()),
					"Declare the bean with its type arguments, as in Function<WeatherRequest, Weather>.");
		}
		if (kind == BiFunction.class && signature.getGeneric(1).toClass() != ToolContext.class) {
			throw new ToolSelectionException(
					"The tool bean '%s' is a BiFunction whose second argument is not a ToolContext.".formatted(
							bean.name()),
					"Put both arguments in one record and make the bean a Function of it.");
		}
		ValueInput input = javaTools.types()
			.input((kind != Supplier.class) ? JavaValues.typeOf(signature.getGeneric(0)) : Void.class,
					BindingMode.BEAN);
		ResolvableType output = signature.getGeneric(kind.getTypeParameters().length - 1);
		Type result = (kind == Consumer.class || output.toClass() == Void.class) ? void.class
				: JavaValues.typeOf(output);
		JavaToolDefinition definition = new JavaToolDefinition(bean.name(), description, input::schema,
				(json) -> input.violations(json));
		return new JavaToolCallback(javaTools, definition, ToolMetadata.builder().build(), BindingMode.BEAN,
				new JavaToolCallback.Result(ResolvableType.forType(result), DefaultToolCallResultConverter::new),
				(json, context) -> {
					Object function = bean.get();
					return () -> apply(function, input.bind(json), context);
				});
	}

	// The input was bound to the type that the bean declares.
	@SuppressWarnings("unchecked")
	private static @Nullable Object apply(Object function, @Nullable Object input, ToolContext context) {
		if (function instanceof Function<?, ?>) {
			return ((Function<@Nullable Object, ?>) function).apply(input);
		}
		if (function instanceof BiFunction<?, ?, ?>) {
			return ((BiFunction<@Nullable Object, ToolContext, ?>) function).apply(input, context);
		}
		if (function instanceof Supplier<?> supplier) {
			return supplier.get();
		}
		((Consumer<@Nullable Object>) function).accept(input);
		return null;
	}

}
