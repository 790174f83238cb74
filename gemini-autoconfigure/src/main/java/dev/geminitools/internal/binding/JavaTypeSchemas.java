package dev.geminitools.internal.binding;

import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonTypeInfo.As;
import com.fasterxml.jackson.annotation.JsonValue;
import io.swagger.v3.oas.annotations.media.Schema;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.core.KotlinDetector;
import org.springframework.core.ResolvableType;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonSerialize;
import tools.jackson.databind.deser.AbstractDeserializer;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.type.LogicalType;
import tools.jackson.databind.type.ResolvedRecursiveType;
import tools.jackson.databind.util.Converter;

import dev.geminitools.internal.binding.JacksonView.Bean;
import dev.geminitools.internal.binding.Subtypes.Choice;

/**
 * Describes types by asking Jackson how it reads them. An instance writes one schema.
 */
final class JavaTypeSchemas {

	private static final Log logger = LogFactory.getLog(JavaTypeSchemas.class);

	private final JsonBinder binder;

	private final DeserializationContext jackson;

	private final Definitions definitions = new Definitions();

	private final ObjectSchemas objects;

	private final Set<Class<?>> unbindable = new LinkedHashSet<>();

	// Whether every reference may be null, unless the source forbids it.
	private final boolean toleratesNull;

	// How many of the properties that lead to the type in hand may be left out.
	private int optionalDepth;

	JavaTypeSchemas(JsonBinder binder, boolean toleratesNull) {
		this.binder = binder;
		this.toleratesNull = toleratesNull;
		this.jackson = binder.view().context();
		this.objects = new ObjectSchemas(this, this.jackson);
	}

	static String of(JsonBinder binder, Type type) {
		return new JavaTypeSchemas(binder, false).write(type);
	}

	static String of(JsonBinder binder, List<Argument> arguments) {
		JavaTypeSchemas schemas = new JavaTypeSchemas(binder, false);
		return schemas.definitions.finish(schemas.objects.ofArguments(arguments));
	}

	String write(Type type) {
		return this.definitions.finish(describe(this.jackson.constructType(type), TypeUse.UNKNOWN, null));
	}

	// The abstract types that the written schema demands and that Jackson cannot make.
	Set<Class<?>> unbindable() {
		return this.unbindable;
	}

	JsonBinder binder() {
		return this.binder;
	}

	boolean toleratesNull() {
		return this.toleratesNull;
	}

	// Describes a part that an answer can leave out, or that custom code reads. A type in
	// it need not be bindable.
	ObjectNode optional(Supplier<ObjectNode> part) {
		this.optionalDepth++;
		try {
			return part.get();
		}
		finally {
			this.optionalDepth--;
		}
	}

	// The member is the property that holds the value. Its annotations may say more than
	// the type's.
	ObjectNode describe(JavaType type, TypeUse use, @Nullable AnnotatedMember member) {
		Class<?> raw = type.getRawClass();
		if (raw == Iterable.class) {
			return container(
					this.jackson.getTypeFactory().constructCollectionType(List.class, type.containedTypeOrUnknown(0)),
					use, member);
		}
		if (raw == Map.Entry.class) {
			return container(
					this.jackson.getTypeFactory()
						.constructMapType(Map.class, type.containedTypeOrUnknown(0), type.containedTypeOrUnknown(1)),
					use, member)
				.put("minProperties", 1)
				.put("maxProperties", 1);
		}
		try {
			boolean container = type.isContainerType() || type.isReferenceType();
			Subtypes subtypes = container ? null : Subtypes.of(type, member, this.jackson);
			if (subtypes != null) {
				return (subtypes.choices().size() > 1) ? this.definitions.refer(subtypes, type,
						() -> annotated(optional(() -> choice(subtypes)), type)) : choice(subtypes);
			}
			ObjectNode scalar = ScalarSchemas.of(raw);
			if (scalar != null) {
				return Objects.requireNonNullElse(new OwnForms(this.binder.mapper(), type).ofTime(), scalar);
			}
			if (container && (raw.isArray() || raw.getName().startsWith("java."))) {
				return container(type, use, member);
			}
			// As a supertype's argument, a type that names itself is only a placeholder.
			JavaType whole = (type instanceof ResolvedRecursiveType recursive) ? recursive.getSelfReferencedType()
					: type;
			HiddenProperties hidden = HiddenProperties.by(member);
			return this.definitions.refer(List.of(whole, hidden), whole,
					() -> annotated(hidden.removeFrom(declared(whole, null)), whole));
		}
		catch (JacksonException ex) {
			// Only a warning, because the tool works as long as the model leaves this
			// part out.
			logger.warn("Jackson cannot bind " + raw.getName() + ": " + ex.getOriginalMessage());
			return ScalarSchemas.any();
		}
	}

	private ObjectNode container(JavaType type, TypeUse use, @Nullable AnnotatedMember member) {
		if (type.isReferenceType()) {
			return constrained(type.getContentType(), use.content(), member);
		}
		JavaType contentType = type.getContentType();
		ObjectNode content = constrained(contentType, use.content(), member);
		boolean tolerated = this.toleratesNull && !contentType.isPrimitive() && !use.content().forbidsNull(member);
		if (tolerated || use.content().isNullable() || JavaValues.isOptional(contentType.getRawClass())) {
			content = orNull(content);
		}
		if (!type.isMapLikeType()) {
			return ScalarSchemas.typed("array").set("items", content);
		}
		Class<?> key = type.getKeyType().getRawClass();
		ObjectNode names = key.isEnum() ? EnumSchemas.ofKey(key, this.binder) : ScalarSchemas.ofKey(key);
		ObjectNode schema = ScalarSchemas.typed("object").set("additionalProperties", content);
		return (names != null) ? schema.set("propertyNames", names) : schema;
	}

	private ObjectNode constrained(JavaType type, TypeUse use, @Nullable AnnotatedMember member) {
		ObjectNode schema = describe(type, use, member);
		ConstraintKeywords.add(use.annotations(), schema);
		return schema;
	}

	private ObjectNode choice(Subtypes subtypes) {
		List<ObjectNode> choices = subtypes.choices().stream().map((choice) -> subtype(subtypes, choice)).toList();
		if (choices.size() == 1) {
			return choices.get(0);
		}
		ObjectNode schema = switch (subtypes.inclusion()) {
			case WRAPPER_ARRAY -> ScalarSchemas.typed("array");
			case EXTERNAL_PROPERTY -> ScalarSchemas.any();
			default -> ScalarSchemas.typed("object");
		};
		choices.forEach((choice) -> schema.withArrayProperty("anyOf").add(choice));
		return schema;
	}

	ObjectNode subtype(Subtypes subtypes, Choice choice) {
		JavaType type = choice.type();
		ObjectSchemas.Tag tag = (subtypes.inclusion() == As.PROPERTY)
				? new ObjectSchemas.Tag(subtypes.property(), choice) : null;
		ObjectNode scalar = ScalarSchemas.of(type.getRawClass());
		return subtypes.wrap(choice, (scalar != null) ? scalar : this.definitions
			.refer((tag != null) ? tag : List.of(choice), type, () -> annotated(declared(type, tag), type)));
	}

	private ObjectNode declared(JavaType type, ObjectSchemas.@Nullable Tag tag) {
		Class<?> raw = type.getRawClass();
		if (raw.isEnum()) {
			return EnumSchemas.of(raw, this.binder);
		}
		AnnotatedClass annotations = this.jackson.introspectClassAnnotations(type);
		JavaType converted = convertedFrom(annotations.getAnnotation(JsonDeserialize.class));
		if (converted != null && !converted.hasRawClass(raw)) {
			return describe(converted, TypeUse.UNKNOWN, null);
		}
		ValueDeserializer<?> deserializer = this.jackson.findNonContextualValueDeserializer(type);
		Bean bean = this.binder.view().bean(deserializer);
		if (bean != null) {
			JavaType delegate = delegate(
					((BeanDeserializerBase) JacksonView.undecorated(deserializer)).getValueInstantiator(), type, bean);
			return (delegate != null) ? constrained(delegate, valueUse(raw), null)
					: this.objects.ofBean(bean, annotations, tag);
		}
		if (type.isContainerType() || type.isReferenceType()) {
			return container(type, TypeUse.UNKNOWN, null);
		}
		if (deserializer instanceof AbstractDeserializer) {
			if (this.optionalDepth == 0) {
				this.unbindable.add(raw);
			}
			return ScalarSchemas.typed("object");
		}
		return custom(type, deserializer, annotations, tag);
	}

	// The type that a converter is given in place of the declared one.
	@Nullable JavaType convertedFrom(@Nullable JsonDeserialize annotation) {
		if (annotation == null || annotation.converter() == Converter.None.class) {
			return null;
		}
		ResolvableType input = ResolvableType.forClass(Converter.class, annotation.converter()).getGeneric(0);
		return this.jackson.constructType(JavaValues.typeOf(input));
	}

	// The one value that a creator takes in place of an object.
	private @Nullable JavaType delegate(ValueInstantiator creators, JavaType type, Bean bean) {
		DeserializationConfig config = this.jackson.getConfig();
		boolean takesObject = creators.canCreateFromObjectWith()
				|| (creators.canCreateUsingDefault() && !bean.properties().isEmpty());
		JavaType written = writtenAs(type);
		if (takesObject && written == null && !creators.canCreateUsingDelegate()) {
			return null;
		}
		List<JavaType> taken = new ArrayList<>();
		if (creators.canCreateUsingDelegate()) {
			taken.add(creators.getDelegateType(config));
		}
		if (creators.canCreateUsingArrayDelegate()) {
			taken.add(creators.getArrayDelegateType(config));
		}
		Stream.of(Map.entry(creators.canCreateFromString(), String.class),
				Map.entry(creators.canCreateFromBigDecimal(), BigDecimal.class),
				Map.entry(creators.canCreateFromDouble(), double.class),
				Map.entry(creators.canCreateFromBigInteger(), BigInteger.class),
				Map.entry(creators.canCreateFromLong(), long.class), Map.entry(creators.canCreateFromInt(), int.class),
				Map.entry(creators.canCreateFromBoolean(), boolean.class))
			.filter(Map.Entry::getKey)
			.forEach((scalar) -> taken.add(this.jackson.constructType(scalar.getValue())));
		return taken.contains(written) ? written : taken.stream().findFirst().orElse(null);
	}

	private @Nullable JavaType writtenAs(JavaType type) {
		AnnotatedMember value = this.jackson.introspectBeanDescription(type).findJsonValueAccessor();
		return (value != null) ? value.getType() : null;
	}

	// The constraints of a record that only wraps a value are that value's.
	private static TypeUse valueUse(Class<?> type) {
		boolean wraps = type.isRecord() && type.getRecordComponents().length == 1
				&& type.getRecordComponents()[0].getAccessor().isAnnotationPresent(JsonValue.class);
		return wraps ? new TypeUse(type.getRecordComponents()[0].getAnnotatedType(), null) : TypeUse.UNKNOWN;
	}

	// Only a custom deserializer's code knows what it takes. So the schema shows what the
	// serializer writes, and the binding decides what is accepted.
	private ObjectNode custom(JavaType type, ValueDeserializer<?> deserializer, AnnotatedClass annotations,
			ObjectSchemas.@Nullable Tag tag) {
		JavaType written = KotlinDetector.isInlineClass(type.getRawClass())
				? this.jackson.constructType(JacksonView.fields(type.getRawClass()).get(0).getGenericType())
				: writtenAs(type);
		if (written != null) {
			return describe(written, TypeUse.UNKNOWN, null);
		}
		if (type.getRawClass().getName().startsWith("java.")) {
			return switch (Objects.requireNonNullElse(deserializer.logicalType(), LogicalType.Untyped)) {
				case Integer -> ScalarSchemas.typed("integer");
				case Textual, OtherScalar, DateTime, Binary -> ScalarSchemas.typed("string");
				default -> ScalarSchemas.any();
			};
		}
		Bean guess = JacksonView.guess(type, this.jackson);
		ObjectNode form = (tag != null) ? null : new OwnForms(this.binder.mapper(), type)
			.ofValue(guess.properties().stream().map(BoundProperty::name).collect(Collectors.toSet()));
		if (form != null) {
			return form;
		}
		ObjectNode schema = optional(() -> this.objects.ofBean(guess, annotations, tag));
		schema.remove("type");
		if (annotations.hasAnnotation(JsonSerialize.class)) {
			schema.remove("required");
		}
		return schema.put("additionalProperties", true);
	}

	private ObjectNode annotated(ObjectNode schema, JavaType type) {
		// The description is not inherited, or each subtype would repeat its supertype's.
		JsonClassDescription description = type.getRawClass().getAnnotation(JsonClassDescription.class);
		SwaggerKeywords.addOfType(type.getRawClass().getAnnotation(Schema.class), schema);
		return (description != null) ? schema.put("description", description.value()) : schema;
	}

	static ObjectNode orNull(ObjectNode schema) {
		if (schema.isEmpty()) {
			return schema;
		}
		if (!schema.path("type").isString() || Stream.of("enum", "anyOf").anyMatch(schema::has)) {
			return ScalarSchemas.either(schema, ScalarSchemas.typed("null"));
		}
		return schema.set("type", schema.arrayNode().add(schema.get("type")).add("null"));
	}

}
