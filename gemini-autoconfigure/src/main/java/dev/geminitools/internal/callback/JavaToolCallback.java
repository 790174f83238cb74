package dev.geminitools.internal.callback;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.DefaultToolCallResultConverter;
import org.springframework.ai.tool.execution.ToolCallResultConverter;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.ai.tool.support.ToolUtils;
import org.springframework.core.KotlinDetector;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.Exceptions;
import reactor.core.publisher.Mono;

import dev.geminitools.internal.binding.Conventions;

/**
 * The callback of a {@code @Tool} method or a function bean.
 */
public final class JavaToolCallback implements JavaTool {

	private final JavaToolDefinition definition;

	private final ToolMetadata metadata;

	private final Conventions conventions;

	private final Result result;

	private final Invoker invoker;

	public JavaToolCallback(JavaToolDefinition definition, ToolMetadata metadata, Conventions conventions,
			Result result, Invoker invoker) {
		this.definition = definition;
		this.metadata = metadata;
		this.conventions = conventions;
		this.result = result;
		this.invoker = invoker;
	}

	@Override
	public ToolDefinition getToolDefinition() {
		return this.definition;
	}

	@Override
	public ToolMetadata getToolMetadata() {
		return this.metadata;
	}

	@Override
	public String call(String toolInput) {
		return call(toolInput, null);
	}

	@Override
	public String call(String toolInput, @Nullable ToolContext toolContext) {
		Object value = invoke(toolInput, toolContext);
		if (this.result.suspends() && value instanceof Mono<?> deferred) {
			return convert(attempt(deferred::block));
		}
		return convert(value);
	}

	@Override
	public @Nullable Object invoke(String input, @Nullable ToolContext context) {
		// A converter that cannot be made must be known before the tool has run.
		Objects.requireNonNull(this.result.converter().get());
		return attempt(this.invoker.prepare(input, (context != null) ? context : new ToolContext(Map.of())));
	}

	@Override
	public String convert(@Nullable Object value) {
		boolean unit = value != null && "kotlin.Unit".equals(value.getClass().getName());
		try {
			return this.result.converter().get().convert(unit ? null : value, unit ? void.class : this.result.type());
		}
		catch (RuntimeException | Error ex) {
			if (this.conventions == Conventions.SPRING_AI) {
				throw ex;
			}
			throw failure(ex);
		}
	}

	@Override
	public boolean hasDefaultConverter() {
		return this.result.converter().get() instanceof DefaultToolCallResultConverter;
	}

	private @Nullable Object attempt(Callable<?> call) {
		try {
			return call.call();
		}
		catch (Exception | Error ex) {
			throw failure(Exceptions.unwrap(ex));
		}
	}

	@Override
	public ToolExecutionException failure(Throwable cause) {
		Throwable thrown = (cause instanceof InvocationTargetException wrapper) ? wrapper.getTargetException() : cause;
		return new ToolExecutionException(this.definition,
				(this.conventions == Conventions.BEAN) ? reportable(thrown) : thrown);
	}

	// Spring AI tells the model of runtime exceptions only; any other ends the
	// conversation.
	private static Throwable reportable(Throwable failure) {
		boolean wrapper = failure instanceof InvocationTargetException
				|| failure instanceof UndeclaredThrowableException || failure instanceof ToolExecutionException;
		if (wrapper && failure.getCause() != null) {
			return reportable(failure.getCause());
		}
		if (failure instanceof InterruptedException) {
			Thread.currentThread().interrupt();
		}
		if (failure instanceof RuntimeException || failure instanceof OutOfMemoryError) {
			return failure;
		}
		String message = failure.getMessage();
		return new IllegalStateException(
				StringUtils.hasText(message) ? message : "The tool failed with " + failure.getClass().getSimpleName(),
				failure);
	}

	@Override
	public String toString() {
		return this.definition.toString();
	}

	/**
	 * Runs a tool in two steps. What fails in the first is the application's fault and
	 * reaches the caller; what fails in the second is for the model to hear of.
	 */
	@FunctionalInterface
	public interface Invoker {

		Callable<?> prepare(String json, ToolContext context);

	}

	/**
	 * What a tool returns.
	 *
	 * @param returned the declared type of the value, awaited or not
	 * @param converter turns it into text
	 * @param suspends whether it comes from a suspending function
	 */
	public record Result(ResolvableType returned, Supplier<ToolCallResultConverter> converter, boolean suspends) {

		// Not worked out at startup, because it loads most of Reactor.
		Type type() {
			return DeferredTypes.valueType(this.returned);
		}

		public static Result of(Method method) {
			return new Result(ResolvableType.forMethodParameter(new MethodParameter(method, -1)),
					SingletonSupplier.of(() -> ToolUtils.getToolCallResultConverter(method)),
					KotlinDetector.isSuspendingFunction(method));
		}

	}

}
