package dev.geminitools.tool;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * The callback of a {@code @Tool} method or a function bean.
 */
final class BeanToolCallback implements ToolCallback {

	private final ToolDefinition definition;

	private final ToolMetadata metadata;

	private final Invoker invoker;

	BeanToolCallback(String name, String description, Supplier<String> inputSchema, ToolMetadata metadata,
			Invoker invoker) {
		this.definition = new LazyDefinition(name, StringUtils.hasText(description) ? description : name,
				SingletonSupplier.of(inputSchema));
		this.metadata = metadata;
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
		Callable<String> call = this.invoker.prepare(toolInput,
				(toolContext != null) ? toolContext : new ToolContext(Map.of()));
		try {
			return call.call();
		}
		catch (Exception | Error ex) {
			throw new ToolExecutionException(this.definition, reportable(ex));
		}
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
		return "Tool '" + this.definition.name() + "'";
	}

	/**
	 * Runs a tool in two steps. What fails in the first is the application's fault and
	 * reaches the caller; what fails in the second is for the model to hear of.
	 */
	@FunctionalInterface
	interface Invoker {

		Callable<String> prepare(String json, ToolContext context);

	}

	// Generating the first schema loads hundreds of classes, which startup need not wait
	// for.
	private record LazyDefinition(String name, String description, Supplier<String> schema) implements ToolDefinition {

		@Override
		public String inputSchema() {
			return this.schema.get();
		}

	}

}
