package dev.geminitools.internal.execution;

import java.util.List;
import java.util.function.Supplier;

import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.callback.JavaToolDefinition;
import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.declaration.ToolDeclarations;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.validation.ValueCheck;
import dev.geminitools.schema.GeminiSchemaPostProcessor;

/**
 * Checks a call that the model's own check has not seen in this form: one that an advisor
 * has changed, or one of a resumed turn.
 */
public final class ArgumentCheck {

	private final Supplier<ToolDeclarations> declarations = SingletonSupplier
		.of(() -> new ToolDeclarations(new GeminiSchemaPostProcessor()));

	Checked check(ToolCallback tool, String input) {
		Checked checked = checkSchema(tool, input);
		return (checked.violations().isEmpty() && tool.getToolDefinition() instanceof JavaToolDefinition definition)
				? new Checked(checked.input(), definition.violations(checked.input())) : checked;
	}

	boolean fitsSchema(ToolCallback tool, String input) {
		return checkSchema(tool, input).violations().isEmpty();
	}

	private Checked checkSchema(ToolCallback tool, String input) {
		JsonNode value = Json.tryRead(StringUtils.hasText(input) ? input : "{}");
		if (value == null) {
			return new Checked(input, List.of("the arguments are not JSON"));
		}
		ToolDeclaration declaration = this.declarations.get().declare(tool);
		ValueCheck.Result result = declaration
			.check(declaration.isWrapped() ? Json.object(ToolDeclaration.WRAPPER_PROPERTY, value) : value);
		return new Checked(result.violations().isEmpty() ? declaration.input(result.value()) : input,
				result.violations());
	}

	record Checked(String input, List<String> violations) {
	}

}
