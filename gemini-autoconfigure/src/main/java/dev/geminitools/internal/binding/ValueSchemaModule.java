package dev.geminitools.internal.binding;

import java.lang.reflect.Type;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

import com.fasterxml.classmate.ResolvedType;
import com.fasterxml.classmate.types.ResolvedRecursiveType;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.CustomDefinition.AttributeInclusion;
import com.github.victools.jsonschema.generator.CustomDefinition.DefinitionType;
import com.github.victools.jsonschema.generator.FieldScope;
import com.github.victools.jsonschema.generator.Module;
import com.github.victools.jsonschema.generator.SchemaGenerationContext;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.TypeScope;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.ClassIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Describes scalars, enums, optionals and the keys of maps as {@link ToolInputs} binds
 * them.
 */
final class ValueSchemaModule implements Module {

	private final JsonMapper mapper = ToolInputs.mapper();

	@Override
	public void applyToConfigBuilder(SchemaGeneratorConfigBuilder builder) {
		builder.forTypesInGeneral()
			.withCustomDefinitionProvider(this::define)
			.withTypeAttributeOverride(this::describeKeys);
		builder.forFields()
			.withIgnoreCheck(ValueSchemaModule::isNeverBound)
			.withTargetTypeOverridesResolver(
					(field) -> (datePattern(field) != null) ? List.of(field.getContext().resolve(String.class)) : null)
			.withInstanceAttributeOverride(this::describeDatePattern);
	}

	private static boolean isNeverBound(FieldScope field) {
		JsonProperty property = field.getAnnotationConsideringFieldAndGetter(JsonProperty.class);
		return field.getDeclaringType().isInstanceOf(Map.class)
				|| (property != null && property.access() == JsonProperty.Access.READ_ONLY);
	}

	private @Nullable CustomDefinition define(ResolvedType type, SchemaGenerationContext context) {
		Class<?> raw = type.getErasedType();
		ObjectNode scalar = ScalarSchemas.of(raw);
		if (scalar != null) {
			return new CustomDefinition(scalar, DefinitionType.INLINE, AttributeInclusion.NO);
		}
		if (raw.isEnum()) {
			return new CustomDefinition(enumOf(raw, this::valueOf));
		}
		ResolvedType content = contentOf(type, context);
		if (content == null) {
			return null;
		}
		ObjectNode schema = this.mapper.createObjectNode();
		schema.putArray("allOf").add(context.createDefinitionReference(content));
		return new CustomDefinition(schema, DefinitionType.INLINE, AttributeInclusion.NO);
	}

	private @Nullable ResolvedType contentOf(ResolvedType type, SchemaGenerationContext context) {
		// Before ClassMate 1.8, a type among its own type arguments hides its supertypes.
		if (type instanceof ResolvedRecursiveType recursive && type.findSupertype(Object.class) == null) {
			return recursive.getSelfReferencedType();
		}
		Class<?> raw = type.getErasedType();
		return (raw != Optional.class) ? jsonValueType(raw, context) : argument(type, Optional.class, 0, context);
	}

	private @Nullable ResolvedType jsonValueType(Class<?> raw, SchemaGenerationContext context) {
		if (raw.isPrimitive() || raw.isArray() || raw.getName().startsWith("java.")) {
			return null;
		}
		SerializationConfig config = this.mapper.serializationConfig();
		ClassIntrospector introspector = config.classIntrospectorInstance().forOperation(config);
		JavaType type = this.mapper.constructType(raw);
		AnnotatedMember value = introspector
			.introspectForSerialization(type, introspector.introspectClassAnnotations(type))
			.findJsonValueAccessor();
		return (value != null) ? resolve(value.getType(), context) : null;
	}

	private static ResolvedType resolve(JavaType type, SchemaGenerationContext context) {
		return context.getTypeContext()
			.resolve(type.getRawClass(),
					type.getBindings()
						.getTypeParameters()
						.stream()
						.limit(type.getRawClass().getTypeParameters().length)
						.map((argument) -> resolve(argument, context))
						.toArray(Type[]::new));
	}

	private void describeKeys(ObjectNode schema, TypeScope scope, SchemaGenerationContext context) {
		if (scope.getType().isInstanceOf(Map.class)) {
			Class<?> key = argument(scope.getType(), Map.class, 0, context).getErasedType();
			ObjectNode names = key.isEnum() ? enumOf(key, this::keyOf) : ScalarSchemas.ofKey(key);
			if (names != null) {
				schema.set("propertyNames", names);
			}
		}
	}

	private static ResolvedType argument(ResolvedType type, Class<?> owner, int index,
			SchemaGenerationContext context) {
		ResolvedType argument = context.getTypeContext().getTypeParameterFor(type, owner, index);
		return (argument != null) ? argument : context.getTypeContext().resolve(Object.class);
	}

	private ObjectNode enumOf(Class<?> type, Function<Enum<?>, JsonNode> spelling) {
		List<JsonNode> values = Arrays.stream(type.getEnumConstants())
			.map((constant) -> spelling.apply((Enum<?>) constant))
			.distinct()
			.toList();
		ObjectNode schema = this.mapper.createObjectNode();
		if (values.stream().allMatch(JsonNode::isString)) {
			schema.put("type", "string");
		}
		else if (values.stream().allMatch(JsonNode::isIntegralNumber)) {
			schema.put("type", "integer");
		}
		schema.putArray("enum").addAll(values);
		return schema;
	}

	// What Jackson writes for a constant, unless it would not read that back.
	private JsonNode valueOf(Enum<?> constant) {
		JsonNode written = this.mapper.valueToTree(constant);
		try {
			if (constant.equals(this.mapper.treeToValue(written, constant.getDeclaringClass()))) {
				return written;
			}
			return this.mapper.stringNode(constant.name());
		}
		catch (JacksonException ex) {
			return this.mapper.stringNode(constant.name());
		}
	}

	private JsonNode keyOf(Enum<?> constant) {
		return this.mapper.stringNode(this.mapper.valueToTree(Map.of(constant, 0)).propertyNames().iterator().next());
	}

	private void describeDatePattern(ObjectNode schema, FieldScope field, SchemaGenerationContext context) {
		JsonFormat format = field.getAnnotationConsideringFieldAndGetter(JsonFormat.class);
		if (format != null && !format.pattern().isEmpty() && !field.isFakeContainerItemScope()) {
			schema.put("description",
					(schema.path("description").asString("") + " Format: " + format.pattern()).strip());
		}
	}

	private static @Nullable String datePattern(FieldScope field) {
		JsonFormat format = field.getAnnotationConsideringFieldAndGetter(JsonFormat.class);
		boolean date = field.getType().isInstanceOf(TemporalAccessor.class) || field.getType().isInstanceOf(Date.class);
		return (date && format != null && !format.pattern().isEmpty()) ? format.pattern() : null;
	}

}
