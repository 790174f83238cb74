package dev.geminitools.internal.binding;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

import com.fasterxml.classmate.ResolvedType;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeInfo.As;
import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.CustomDefinition.AttributeInclusion;
import com.github.victools.jsonschema.generator.CustomDefinition.DefinitionType;
import com.github.victools.jsonschema.generator.CustomDefinitionProviderV2;
import com.github.victools.jsonschema.generator.Module;
import com.github.victools.jsonschema.generator.SchemaGenerationContext;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.TypeScope;
import com.github.victools.jsonschema.module.jackson.JsonSubTypesResolver;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.StringUtils;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.jsontype.NamedType;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Describes a type with {@link JsonTypeInfo @JsonTypeInfo} as a choice between the
 * subtypes that Jackson finds for it, those that a sealed type permits among them.
 */
final class SubtypeSchemaModule implements Module, CustomDefinitionProviderV2 {

	private final DeserializationConfig jackson = ToolInputs.mapper().deserializationConfig();

	@Override
	public void applyToConfigBuilder(SchemaGeneratorConfigBuilder builder) {
		builder.forTypesInGeneral().withCustomDefinitionProvider(this).withTypeAttributeOverride(this::addTypeProperty);
		JsonSubTypesResolver annotatedFields = new JsonSubTypesResolver();
		builder.forFields()
			.withTargetTypeOverridesResolver(annotatedFields::findTargetTypeOverrides)
			.withCustomDefinitionProvider(annotatedFields::provideCustomPropertySchemaDefinition);
	}

	@Override
	public @Nullable CustomDefinition provideCustomSchemaDefinition(ResolvedType type,
			SchemaGenerationContext context) {
		JsonTypeInfo info = typeInfo(type.getErasedType());
		if (info == null) {
			return null;
		}
		List<ObjectNode> choices = new ArrayList<>();
		subtypes(type.getErasedType(), info).forEach((subtype, id) -> choices.add(wrap(
				context.createStandardDefinitionReference(context.getTypeContext().resolveSubtype(type, subtype), this),
				info, id)));
		if (choices.isEmpty()) {
			return null;
		}
		ObjectNode schema = ScalarSchemas.typed((inclusion(info) != As.WRAPPER_ARRAY) ? "object" : "array");
		schema.putArray((choices.size() > 1) ? "anyOf" : "allOf").addAll(choices);
		return new CustomDefinition(schema, DefinitionType.STANDARD, AttributeInclusion.YES);
	}

	private static ObjectNode wrap(ObjectNode value, JsonTypeInfo info, String id) {
		if (inclusion(info) == As.WRAPPER_OBJECT) {
			ObjectNode wrapper = ScalarSchemas.typed("object");
			wrapper.putObject("properties").set(id, value);
			wrapper.putArray("required").add(id);
			return wrapper;
		}
		if (inclusion(info) == As.WRAPPER_ARRAY) {
			ObjectNode wrapper = ScalarSchemas.typed("array").put("minItems", 2).put("maxItems", 2);
			wrapper.putArray("prefixItems").add(only(id)).add(value);
			return wrapper;
		}
		return value;
	}

	private void addTypeProperty(ObjectNode schema, TypeScope scope, SchemaGenerationContext context) {
		Class<?> type = scope.getType().getErasedType();
		JsonTypeInfo info = typeInfo(type);
		if (info == null || inclusion(info) != As.PROPERTY || schema.has("anyOf") || schema.has("allOf")) {
			return;
		}
		String id = subtypes(type, info).get(type);
		if (id != null) {
			String name = info.property().isEmpty() ? info.use().getDefaultPropertyName() : info.property();
			// First, so that a model chooses the subtype before it writes its properties.
			ObjectNode properties = schema.objectNode().set(name, only(id));
			schema.path("properties").forEachEntry(properties::putIfAbsent);
			schema.set("properties", properties);
			ArrayNode required = schema.withArrayProperty("required");
			required.removeIf((entry) -> name.equals(entry.asString()));
			required.insert(0, name);
		}
	}

	private static ObjectNode only(String id) {
		ObjectNode schema = ScalarSchemas.typed("string");
		schema.putArray("enum").add(id);
		return schema;
	}

	private static As inclusion(JsonTypeInfo info) {
		if (info.use() == JsonTypeInfo.Id.DEDUCTION) {
			return As.NOTHING;
		}
		// On a type, Jackson reads the other kinds of property as it reads a plain one.
		return (info.include() == As.EXISTING_PROPERTY || info.include() == As.EXTERNAL_PROPERTY) ? As.PROPERTY
				: info.include();
	}

	// Only a custom resolver's code knows its ids.
	private static @Nullable JsonTypeInfo typeInfo(Class<?> type) {
		JsonTypeInfo info = AnnotationUtils.findAnnotation(type, JsonTypeInfo.class);
		return (info != null && info.use() != JsonTypeInfo.Id.NONE && info.use() != JsonTypeInfo.Id.CUSTOM) ? info
				: null;
	}

	private Map<Class<?>, String> subtypes(Class<?> base, JsonTypeInfo info) {
		Map<Class<?>, String> ids = new TreeMap<>(Comparator.comparing(Class::getName));
		// A subtype may have its name from an annotation on any of its supertypes.
		for (Class<?> owner : hierarchy(base)) {
			AnnotatedClass annotated = this.jackson.classIntrospectorInstance()
				.forOperation(this.jackson)
				.introspectClassAnnotations(this.jackson.constructType(owner));
			for (NamedType subtype : this.jackson.getSubtypeResolver()
				.collectAndResolveSubtypesByTypeId(this.jackson, annotated)) {
				Class<?> type = subtype.getType();
				if (base.isAssignableFrom(type) && !Modifier.isAbstract(type.getModifiers())
						&& (subtype.hasName() || !ids.containsKey(type))) {
					ids.put(type, id(subtype, info));
				}
			}
		}
		return ids;
	}

	private static Set<Class<?>> hierarchy(Class<?> type) {
		Set<Class<?>> hierarchy = new LinkedHashSet<>();
		hierarchy.add(type);
		Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
			.filter((supertype) -> typeInfo(supertype) != null)
			.forEach((supertype) -> hierarchy.addAll(hierarchy(supertype)));
		return hierarchy;
	}

	private static String id(NamedType subtype, JsonTypeInfo info) {
		String className = subtype.getType().getName();
		if (info.use() == JsonTypeInfo.Id.CLASS || info.use() == JsonTypeInfo.Id.MINIMAL_CLASS) {
			return className;
		}
		if (subtype.hasName()) {
			return subtype.getName();
		}
		return (info.use() == JsonTypeInfo.Id.SIMPLE_NAME) ? subtype.getType().getSimpleName()
				: StringUtils.unqualify(className);
	}

}
