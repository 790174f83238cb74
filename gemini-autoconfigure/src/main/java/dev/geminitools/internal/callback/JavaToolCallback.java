package dev.geminitools.internal.callback;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.execution.ToolCallResultConverter;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.ai.tool.support.ToolUtils;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.Exceptions;

import dev.geminitools.internal.binding.BindingMode;
import dev.geminitools.internal.result.ResultTarget;
import dev.geminitools.internal.result.Returned;
import dev.geminitools.internal.result.ToolOutput;
import dev.geminitools.internal.support.Json;

/**
 * The callback of a {@code @Tool} method or a function. It checks its own arguments, so
 * that its constraints hold inside any wrapper.
 */
public final class JavaToolCallback implements ToolCallback {

	private final JavaTools tools;

	private final JavaToolDefinition definition;

	private final ToolMetadata metadata;

	private final BindingMode mode;

	private final Result result;

	private final Invoker invoker;

	public JavaToolCallback(JavaTools tools, JavaToolDefinition definition, ToolMetadata metadata, BindingMode mode,
			Result result, Invoker invoker) {
		this.tools = tools;
		this.definition = definition;
		this.metadata = metadata;
		this.mode = mode;
		this.result = result;
		this.invoker = invoker;
	}

	@Override
	public JavaToolDefinition getToolDefinition() {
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
		if (this.tools.checksArguments()) {
			String input = StringUtils.hasText(toolInput) ? toolInput : "{}";
			GuardFeedbackException.throwIfAny(this.definition, (Json.tryRead(input) != null)
					? this.definition.violations(input) : List.of("the arguments are not JSON"));
		}
		Returned returned = invoke(toolInput, (toolContext != null) ? toolContext : new ToolContext(Map.of()));
		ToolOutput output = this.tools.results().write(returned, ResultTarget.TEXT);
		if (output.error()) {
			throw new ToolExecutionException(this.definition, new GuardFeedbackException(output.text()));
		}
		return output.text();
	}

	// Unlike call(), this leaves checking the arguments and writing the result to its
	// caller.
	public Returned invoke(String input, ToolContext context) {
		// The converter is made first, so that a faulty one fails before the tool has
		// run.
		ToolCallResultConverter converter = this.result.converter().get();
		return new Returned(this.definition.name(), attempt(this.invoker.prepare(input, context)),
				this.result.returned(), converter, this::failure);
	}

	Invoker invoker() {
		return this.invoker;
	}

	public JavaTools madeBy() {
		return this.tools;
	}

	private @Nullable Object attempt(Callable<?> call) {
		try {
			return call.call();
		}
		catch (Exception | Error ex) {
			throw failure(Exceptions.unwrap(ex));
		}
	}

	private ToolExecutionException failure(Throwable cause) {
		Throwable thrown = (cause instanceof InvocationTargetException wrapper) ? wrapper.getTargetException() : cause;
		if (thrown instanceof ToolExecutionException wrapped && this.mode != BindingMode.BEAN) {
			return wrapped;
		}
		return new ToolExecutionException(this.definition,
				(this.mode == BindingMode.BEAN) ? reportable(thrown) : thrown);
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
	 */
	public record Result(ResolvableType returned, Supplier<ToolCallResultConverter> converter) {

		public static Result of(Method method) {
			return new Result(ResolvableType.forMethodParameter(new MethodParameter(method, -1)),
					SingletonSupplier.of(() -> ToolUtils.getToolCallResultConverter(method)));
		}

	}

}
