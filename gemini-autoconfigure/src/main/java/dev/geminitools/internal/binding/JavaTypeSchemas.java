package dev.geminitools.internal.binding;

import java.lang.reflect.Type;
import java.util.List;

import com.github.victools.jsonschema.generator.MemberScope;
import com.github.victools.jsonschema.generator.Module;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaBuilder;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import com.github.victools.jsonschema.module.jackson.JacksonOption;
import com.github.victools.jsonschema.module.jackson.JacksonSchemaModule;
import com.github.victools.jsonschema.module.swagger2.Swagger2Module;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.model.KotlinModule;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.ai.util.json.schema.AbstractSpringAiSchemaModule;
import org.springframework.core.KotlinDetector;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Describes the input of a tool bean. It reads the annotations that Spring AI's generator
 * reads, and differs where that one describes a type otherwise than it is bound.
 */
public final class JavaTypeSchemas {

	private static final SchemaGenerator GENERATOR = generator();

	private JavaTypeSchemas() {
	}

	private static SchemaGenerator generator() {
		SchemaGeneratorConfigBuilder config = new SchemaGeneratorConfigBuilder(SchemaVersion.DRAFT_2020_12,
				OptionPreset.PLAIN_JSON)
			.with(new ValueSchemaModule())
			.with((Module) new SubtypeSchemaModule())
			.with(new JacksonSchemaModule(JacksonOption.RESPECT_JSONPROPERTY_ORDER, JacksonOption.SKIP_SUBTYPE_LOOKUP,
					JacksonOption.IGNORE_TYPE_INFO_TRANSFORM))
			.with(new Swagger2Module())
			.with(new ToolParamModule())
			.with(Option.EXTRA_OPEN_API_FORMAT_VALUES, Option.PLAIN_DEFINITION_KEYS,
					Option.MAP_VALUES_AS_ADDITIONAL_PROPERTIES);
		if (KotlinDetector.isKotlinReflectPresent()) {
			config.with(new KotlinModule());
		}
		return new SchemaGenerator(config.build());
	}

	// Synchronized because the generator's modules keep state while they work.
	public static synchronized String ofInput(Type type) {
		if (type == Void.class) {
			return ofInputs(List.of());
		}
		ObjectNode schema = GENERATOR.generateSchema(type);
		close(schema);
		return schema.toString();
	}

	public static synchronized String ofInputs(List<MethodInput.Input> inputs) {
		ObjectNode schema = JsonNodeFactory.instance.objectNode()
			.put("$schema", SchemaVersion.DRAFT_2020_12.getIdentifier())
			.put("type", "object");
		ObjectNode properties = schema.putObject("properties");
		ArrayNode required = schema.putArray("required");
		SchemaBuilder builder = GENERATOR.buildMultipleSchemaDefinitions();
		inputs.forEach((input) -> properties.set(input.name(), builder.createSchemaReference(input.type())));
		ObjectNode definitions = builder.collectDefinitions("$defs");
		if (!definitions.isEmpty()) {
			schema.set("$defs", definitions);
		}
		for (MethodInput.Input input : inputs) {
			if (input.required()) {
				required.add(input.name());
			}
			if (StringUtils.hasText(input.description())) {
				properties.withObjectProperty(input.name()).put("description", input.description());
			}
		}
		close(schema);
		return schema.toString();
	}

	// Done last, because the generator does not merge the parts of an allOf once closed.
	private static void close(JsonNode schema) {
		if (schema instanceof ObjectNode object && object.has("properties") && !object.has("allOf")
				&& !object.has("additionalProperties")) {
			object.put("additionalProperties", false);
		}
		for (String keyword : List.of("properties", "$defs", "anyOf", "oneOf", "prefixItems")) {
			schema.path(keyword).forEach(JavaTypeSchemas::close);
		}
		for (String keyword : List.of("items", "additionalProperties")) {
			schema.optional(keyword).ifPresent(JavaTypeSchemas::close);
		}
	}

	private static final class ToolParamModule extends AbstractSpringAiSchemaModule {

		@Override
		protected @Nullable String resolveToolParamDescription(MemberScope<?, ?> member) {
			ToolParam toolParam = member.getAnnotationConsideringFieldAndGetterIfSupported(ToolParam.class);
			return (toolParam != null && StringUtils.hasText(toolParam.description())) ? toolParam.description() : null;
		}

		@Override
		protected @Nullable Boolean resolveToolParamRequired(MemberScope<?, ?> member) {
			if (ToolInputs.isOptional(member.getDeclaredType().getErasedType())) {
				return false;
			}
			ToolParam toolParam = member.getAnnotationConsideringFieldAndGetter(ToolParam.class);
			return (toolParam != null) ? toolParam.required() : null;
		}

	}

}
