package dev.geminitools.internal.binding;

import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Calendar;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeInfo.As;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.type.ResolvedRecursiveType;
import tools.jackson.databind.util.NameTransformer;

import dev.geminitools.internal.binding.JacksonView.Bean;

/**
 * Describes the properties of a bean, and the parameters of a method, as an object.
 *
 * @param types describes the values
 * @param jackson the context that they are read in
 */
record ObjectSchemas(JavaTypeSchemas types, DeserializationContext jackson) {

	ObjectNode ofArguments(List<Argument> arguments) {
		ObjectNode schema = emptyObject();
		for (Argument argument : arguments) {
			AnnotatedSource source = argument.source();
			JavaType type = this.jackson.constructType(argument.type());
			ObjectNode value = this.types.describe(type, source.use(), null);
			ConstraintKeywords.add(source.annotations(), value);
			// Only in Kotlin can a null argument mean other than a missing one.
			boolean nullable = source.use().kotlin() != null && source.isNullable(type.getRawClass());
			add(schema, argument.name(),
					described(nullable ? JavaTypeSchemas.orNull(value) : value, source.description()),
					argument.isRequired());
		}
		return schema.put("additionalProperties", false);
	}

	ObjectNode ofBean(Bean bean, AnnotatedClass annotations, @Nullable Tag tag) {
		ObjectNode schema = emptyObject();
		if (tag != null) {
			// The type id comes first, so that the model chooses the subtype before it
			// writes its properties.
			add(schema, tag.property(), Subtypes.idSchema(tag.choice().ids()), !tag.choice().isDefault());
		}
		addAll(schema, bean, NameTransformer.NOP, true);
		JsonFormat format = annotations.getAnnotation(JsonFormat.class);
		if (format != null && format.shape() == JsonFormat.Shape.ARRAY) {
			int size = schema.get("properties").size();
			ObjectNode tuple = ScalarSchemas.typed("array").put("minItems", size).put("maxItems", size);
			tuple.putArray("prefixItems").addAll(schema.get("properties").values());
			return tuple;
		}
		if (schema.get("required").isEmpty()) {
			schema.remove("required");
		}
		schema.putIfAbsent("additionalProperties", schema.booleanNode(false));
		return schema;
	}

	private void addAll(ObjectNode schema, Bean bean, NameTransformer names, boolean present) {
		for (BoundProperty property : bean.properties()) {
			String name = names.transform(property.name());
			if (property.isHidden() || schema.get("properties").has(name)) {
				continue;
			}
			NameTransformer unwrapped = property.unwrappedNames(names);
			Bean inner = (unwrapped != null)
					? this.types.binder().view().bean(this.jackson.findNonContextualValueDeserializer(property.type()))
					: null;
			boolean required = present && property.isRequired();
			if (unwrapped != null && inner != null) {
				addAll(schema, inner, unwrapped, required);
				continue;
			}
			boolean typed = property.mutator().hasAnnotation(JsonTypeInfo.class) && !property.type().isContainerType();
			Subtypes subtypes = typed ? Subtypes.of(property.type(), property.mutator(), this.jackson) : null;
			if (subtypes != null && subtypes.inclusion() == As.EXTERNAL_PROPERTY) {
				add(schema, subtypes.property(), subtypes.idSchema(), required);
				if (subtypes.choices().size() > 1) {
					schema.withArrayProperty("allOf").add(pairs(subtypes, name, takesNull(property)));
				}
			}
			boolean demanded = required && !property.isNullable() && !property.hasOwnDeserializer();
			add(schema, name, demanded ? ofProperty(property) : this.types.optional(() -> ofProperty(property)),
					required);
		}
		JavaType others = bean.others();
		if (others != null) {
			schema.set("additionalProperties",
					this.types.optional(() -> this.types.describe(others, TypeUse.UNKNOWN, null)));
		}
	}

	private boolean takesNull(BoundProperty property) {
		return property.isNullable() || (this.types.toleratesNull() && !property.forbidsNull());
	}

	// For an external type id: the schema pairs each id with the properties of its
	// subtype.
	private ObjectNode pairs(Subtypes subtypes, String name, boolean nullable) {
		ObjectNode schema = ScalarSchemas.any();
		for (Subtypes.Choice choice : subtypes.choices()) {
			ObjectNode value = this.types.subtype(subtypes, choice);
			schema.withArrayProperty("anyOf")
				.addObject()
				.putObject("properties")
				.set(subtypes.property(), Subtypes.idSchema(choice.ids()))
				.set(name, nullable ? JavaTypeSchemas.orNull(value) : value);
		}
		return schema;
	}

	private ObjectNode ofProperty(BoundProperty property) {
		AnnotatedSource source = property.source();
		ObjectNode schema = ofValue(property);
		String description = source.description();
		JsonFormat format = source.get(JsonFormat.class);
		if (format != null) {
			applyFormat(format, property.type(), schema);
			description += format.pattern().isEmpty() ? "" : " Format: " + format.pattern();
		}
		SwaggerKeywords.addOfProperty(source, innermost(property.type()).getRawClass(), schema, this.types.binder());
		// With a Jackson converter, constraints apply to the converted value, so they say
		// nothing about the JSON.
		if (this.types.convertedFrom(source.get(JsonDeserialize.class)) == null) {
			ConstraintKeywords.add(source.annotations(), schema);
		}
		return described(takesNull(property) ? JavaTypeSchemas.orNull(schema) : schema, description.strip());
	}

	private ObjectNode ofValue(BoundProperty property) {
		AnnotatedSource source = property.source();
		JsonDeserialize reader = source.get(JsonDeserialize.class);
		JavaType converted = this.types.convertedFrom(reader);
		if (converted != null) {
			return this.types.describe(converted, TypeUse.UNKNOWN, null);
		}
		List<Class<?>> stated = SwaggerKeywords.statedTypes(source.get(Schema.class));
		JavaType type = property.type();
		boolean custom = property.hasOwnDeserializer();
		// The type in Swagger's annotation is used only where Jackson cannot tell the
		// type.
		if (!stated.isEmpty() && (custom || type.isJavaLangObject() || type.hasRawClass(JsonNode.class))) {
			return stated.stream()
				.map((option) -> this.types.describe(this.jackson.constructType(option), TypeUse.UNKNOWN, null))
				.reduce(ScalarSchemas::either)
				.orElseThrow();
		}
		ObjectNode schema = this.types.describe(type, source.use(), property.mutator());
		if (!custom) {
			return schema;
		}
		// A custom deserializer may take other text than the usual one, or other JSON.
		innermost(schema).remove(List.of("format", "pattern", "examples"));
		boolean text = "string".equals(schema.path("type").stringValue("")) && source.get(JsonSerialize.class) == null;
		return text ? schema : ScalarSchemas.either(schema, ScalarSchemas.any());
	}

	private static void applyFormat(JsonFormat format, JavaType type, ObjectNode schema) {
		ObjectNode value = innermost(schema);
		boolean time = isTime(innermost(type).getRawClass());
		if (time && format.shape().isNumeric()) {
			value.removeAll().putArray("type").add("number").add("string");
		}
		else if (time && format.shape() == JsonFormat.Shape.ARRAY) {
			value.removeAll().putArray("type").add("array").add("string");
		}
		else if (time && !format.pattern().isEmpty()) {
			value.removeAll().put("type", "string");
		}
		else if (format.shape() == JsonFormat.Shape.STRING && value.path("type").isString()
				&& List.of("integer", "number", "boolean").contains(value.get("type").asString())) {
			value.set("type", value.arrayNode().add(value.get("type")).add("string"));
		}
	}

	static boolean isTime(Class<?> type) {
		return !type.isEnum() && Stream.of(TemporalAccessor.class, TemporalAmount.class, Date.class, Calendar.class)
			.anyMatch((kind) -> kind.isAssignableFrom(type));
	}

	// An annotation on a list or a map is meant for what it holds.
	private static ObjectNode innermost(ObjectNode schema) {
		JsonNode content = schema.has("items") ? schema.get("items") : schema.path("additionalProperties");
		return (content instanceof ObjectNode object) ? innermost(object) : schema;
	}

	private static JavaType innermost(JavaType type) {
		return (type.getContentType() != null && !(type instanceof ResolvedRecursiveType))
				? innermost(type.getContentType()) : type;
	}

	private static ObjectNode emptyObject() {
		ObjectNode schema = ScalarSchemas.typed("object");
		schema.putObject("properties");
		schema.putArray("required");
		return schema;
	}

	private static void add(ObjectNode schema, String name, ObjectNode value, boolean required) {
		boolean added = schema.withObjectProperty("properties").replace(name, value) == null;
		if (required && added) {
			schema.withArrayProperty("required").add(name);
		}
	}

	private static ObjectNode described(ObjectNode schema, String description) {
		return StringUtils.hasText(description) ? schema.put("description", description) : schema;
	}

	/**
	 * The property that says which subtype an object is.
	 *
	 * @param property its name
	 * @param choice the subtype
	 */
	record Tag(String property, Subtypes.Choice choice) {
	}

}
