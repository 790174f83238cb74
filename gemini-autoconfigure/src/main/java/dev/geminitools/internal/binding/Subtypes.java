package dev.geminitools.internal.binding;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeInfo.As;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.StringUtils;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.annotation.JsonTypeIdResolver;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.jsontype.NamedType;
import tools.jackson.databind.jsontype.TypeDeserializer;
import tools.jackson.databind.node.ObjectNode;

/**
 * The choice that {@link JsonTypeInfo @JsonTypeInfo} offers: the subtypes that Jackson
 * finds, those that a sealed type permits among them, and their ids.
 *
 * @param inclusion where the id goes
 * @param property the name of the id's property
 * @param choices the subtypes
 */
record Subtypes(As inclusion, String property, List<Choice> choices) {

	// The annotation on a property wins over that on the type.
	static @Nullable Subtypes of(JavaType base, @Nullable AnnotatedMember member, DeserializationContext context) {
		AnnotatedClass annotated = context.introspectClassAnnotations(base);
		JsonTypeInfo own = (member != null) ? member.getAnnotation(JsonTypeInfo.class) : null;
		JsonTypeInfo info = (own != null) ? own : annotated.getAnnotation(JsonTypeInfo.class);
		if (info == null || info.use() == JsonTypeInfo.Id.NONE) {
			return null;
		}
		TypeDeserializer reader = (own != null) ? context.findPropertyTypeDeserializer(base, member)
				: context.findTypeDeserializer(base);
		if (reader == null) {
			return null;
		}
		boolean named = (info.use() == JsonTypeInfo.Id.NAME || info.use() == JsonTypeInfo.Id.SIMPLE_NAME)
				&& !annotated.hasAnnotation(JsonTypeIdResolver.class)
				&& (member == null || !member.hasAnnotation(JsonTypeIdResolver.class));
		List<Choice> choices = new ArrayList<>();
		names(base, (own != null) ? member : null, reader, context).forEach((type, names) -> {
			List<String> ids = !named ? resolvedId(type, reader, context)
					: names.isEmpty() ? List.of(defaultName(type, info)) : List.copyOf(names);
			choices.add(new Choice(context.getTypeFactory().constructSpecializedType(base, type), ids,
					type == reader.getDefaultImpl()));
		});
		return new Subtypes(inclusion(info, own != null), Objects.requireNonNullElse(reader.getPropertyName(), ""),
				choices);
	}

	private static As inclusion(JsonTypeInfo info, boolean onProperty) {
		if (info.use() == JsonTypeInfo.Id.DEDUCTION) {
			return As.NOTHING;
		}
		// On a type, Jackson reads an external property as it reads a plain one.
		boolean plain = info.include() == As.EXISTING_PROPERTY
				|| (info.include() == As.EXTERNAL_PROPERTY && !onProperty);
		return plain ? As.PROPERTY : info.include();
	}

	private static Map<Class<?>, Set<String>> names(JavaType base, @Nullable AnnotatedMember member,
			TypeDeserializer reader, DeserializationContext context) {
		DeserializationConfig config = context.getConfig();
		List<NamedType> found = new ArrayList<>();
		if (member != null) {
			found.addAll(config.getSubtypeResolver().collectAndResolveSubtypesByTypeId(config, member, base));
		}
		// A subtype may have its name from an annotation on any of its supertypes.
		hierarchy(base.getRawClass()).forEach((owner) -> found.addAll(config.getSubtypeResolver()
			.collectAndResolveSubtypesByTypeId(config, context.introspectClassAnnotations(owner))));
		if (reader.getDefaultImpl() != null) {
			found.add(new NamedType(reader.getDefaultImpl()));
		}
		Map<Class<?>, Set<String>> names = new TreeMap<>(Comparator.comparing(Class::getName));
		for (NamedType subtype : found) {
			Class<?> type = subtype.getType();
			if (base.isTypeOrSuperTypeOf(type) && type != Object.class && type != Void.class
					&& !Modifier.isAbstract(type.getModifiers())) {
				Set<String> known = names.computeIfAbsent(type, (key) -> new TreeSet<>());
				if (subtype.hasName()) {
					known.add(subtype.getName());
				}
			}
		}
		return names;
	}

	private static Stream<Class<?>> hierarchy(Class<?> type) {
		return Stream.concat(Stream.of(type),
				Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
					.filter((supertype) -> AnnotationUtils.findAnnotation(supertype, JsonTypeInfo.class) != null)
					.flatMap(Subtypes::hierarchy));
	}

	private static String defaultName(Class<?> type, JsonTypeInfo info) {
		return (info.use() == JsonTypeInfo.Id.SIMPLE_NAME) ? type.getSimpleName()
				: StringUtils.unqualify(type.getName());
	}

	private static List<String> resolvedId(Class<?> type, TypeDeserializer reader, DeserializationContext context) {
		try {
			return List.of(reader.getTypeIdResolver().idFromValueAndType(context, null, type));
		}
		catch (RuntimeException ex) {
			// A custom resolver may need an instance to tell its id.
			return List.of();
		}
	}

	static ObjectNode idSchema(List<String> ids) {
		ObjectNode schema = ScalarSchemas.typed("string");
		ids.forEach((id) -> schema.withArrayProperty("enum").add(id));
		return schema;
	}

	ObjectNode idSchema() {
		boolean known = this.choices.stream().noneMatch((choice) -> choice.ids().isEmpty());
		return idSchema(known ? this.choices.stream().flatMap((choice) -> choice.ids().stream()).toList() : List.of());
	}

	// Puts the id around a subtype's schema, where that is its place.
	ObjectNode wrap(Choice choice, ObjectNode value) {
		if (this.inclusion == As.WRAPPER_OBJECT) {
			ObjectNode wrapper = ScalarSchemas.typed("object");
			if (choice.ids().size() != 1) {
				return wrapper.put("minProperties", 1)
					.put("maxProperties", 1)
					.set("propertyNames", idSchema(choice.ids()))
					.set("additionalProperties", value);
			}
			wrapper.putObject("properties").set(choice.ids().get(0), value);
			wrapper.putArray("required").add(choice.ids().get(0));
			return wrapper.put("additionalProperties", false);
		}
		if (this.inclusion == As.WRAPPER_ARRAY) {
			ObjectNode wrapper = ScalarSchemas.typed("array").put("minItems", 2).put("maxItems", 2);
			wrapper.putArray("prefixItems").add(idSchema(choice.ids())).add(value);
			return wrapper;
		}
		return value;
	}

	/**
	 * One subtype.
	 *
	 * @param type the subtype
	 * @param ids the ids that select it; none if they cannot be told
	 * @param isDefault whether Jackson takes it when there is no id
	 */
	record Choice(JavaType type, List<String> ids, boolean isDefault) {
	}

}
