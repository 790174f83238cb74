package dev.geminitools.internal.callback;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * The definition of a {@link JavaToolCallback}. It has the check of what a schema cannot
 * say, so that the check is still found when the application decorates the callback.
 */
public final class JavaToolDefinition implements ToolDefinition {

	private final String name;

	private final String description;

	private final Supplier<String> inputSchema;

	private final Function<String, List<String>> check;

	// The schema is made on first use, since describing the first type loads hundreds of
	// classes, which would slow startup.
	public JavaToolDefinition(String name, String description, Supplier<String> inputSchema,
			Function<String, List<String>> check) {
		this.name = name;
		this.description = StringUtils.hasText(description) ? description : name;
		this.inputSchema = SingletonSupplier.of(inputSchema);
		this.check = check;
	}

	@Override
	public String name() {
		return this.name;
	}

	@Override
	public String description() {
		return this.description;
	}

	@Override
	public String inputSchema() {
		return this.inputSchema.get();
	}

	// Why arguments that fit the schema cannot be bound, or break a constraint.
	public List<String> violations(String input) {
		return this.check.apply(input);
	}

	@Override
	public String toString() {
		return "Tool '" + this.name + "'";
	}

}
