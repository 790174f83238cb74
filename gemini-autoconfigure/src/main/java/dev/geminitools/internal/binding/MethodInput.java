package dev.geminitools.internal.binding;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.media.Schema.RequiredMode;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.core.MethodParameter;
import org.springframework.core.Nullness;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedMethod;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

/**
 * The parameters of a {@code @Tool} method, from which both its schema and its binding
 * follow.
 */
public final class MethodInput {

	/**
	 * Gemini's arguments are always an object, so any other input travels in this
	 * property.
	 */
	public static final String WRAPPER_PROPERTY = "value";

	private final List<Input> inputs;

	public MethodInput(Method method, Class<?> beanType) {
		// AnnotatedMethod also sees the parameter annotations of an interface's method.
		this.inputs = Arrays.stream(new AnnotatedMethod(method).getMethodParameters())
			.map((parameter) -> new Input(parameter.getParameter().getName(),
					ToolInputs
						.typeOf(ResolvableType.forMethodParameter(method, parameter.getParameterIndex(), beanType)),
					isRequired(parameter), description(parameter)))
			.toList();
	}

	public String schema() {
		return JavaTypeSchemas.ofInputs(this.inputs.stream().filter((input) -> !input.isContext()).toList());
	}

	// As in Spring AI: a method that reads its tenant from the context never runs without
	// one.
	public void requireContext(String toolName, ToolContext context) {
		if (context.getContext().isEmpty() && this.inputs.stream().anyMatch(Input::isContext)) {
			throw new IllegalArgumentException(
					"The tool '%s' takes a ToolContext, but the request has none. Pass one with toolContext(...)."
						.formatted(toolName));
		}
	}

	public @Nullable Object[] bind(String json, ToolContext context) {
		JsonNode arguments = ToolInputs.parse(StringUtils.hasText(json) ? json : "{}");
		Assert.isTrue(arguments.isObject(), "The arguments must be a JSON object");
		@Nullable Object[] values = new Object[this.inputs.size()];
		for (int i = 0; i < values.length; i++) {
			Input input = this.inputs.get(i);
			values[i] = input.isContext() ? context : input.bind(arguments.path(input.name()));
		}
		return values;
	}

	private static boolean isRequired(MethodParameter parameter) {
		if (ToolInputs.isOptional(parameter.getParameterType())) {
			return false;
		}
		ToolParam toolParam = parameter.getParameterAnnotation(ToolParam.class);
		if (toolParam != null) {
			return toolParam.required();
		}
		JsonProperty property = parameter.getParameterAnnotation(JsonProperty.class);
		if (property != null) {
			return property.required();
		}
		Schema schema = parameter.getParameterAnnotation(Schema.class);
		return (schema != null) ? schema.requiredMode() != RequiredMode.NOT_REQUIRED
				: Nullness.forMethodParameter(parameter) != Nullness.NULLABLE;
	}

	private static String description(MethodParameter parameter) {
		ToolParam toolParam = parameter.getParameterAnnotation(ToolParam.class);
		if (toolParam != null && StringUtils.hasText(toolParam.description())) {
			return toolParam.description();
		}
		JsonPropertyDescription property = parameter.getParameterAnnotation(JsonPropertyDescription.class);
		if (property != null && StringUtils.hasText(property.value())) {
			return property.value();
		}
		Schema schema = parameter.getParameterAnnotation(Schema.class);
		return (schema != null) ? schema.description() : "";
	}

	public record Input(String name, Type type, boolean required, String description) {

		boolean isContext() {
			return this.type == ToolContext.class;
		}

		public @Nullable Object bind(JsonNode value) {
			boolean takesAnything = this.type == Object.class || this.type == JsonNode.class;
			if (value.isMissingNode() || (value.isNull() && !takesAnything)) {
				Assert.isTrue(!this.required, () -> "The argument '" + this.name + "' is required");
				return ToolInputs.absent(this.type);
			}
			return ToolInputs.bind(value, this.type, "/" + this.name);
		}

	}

}
