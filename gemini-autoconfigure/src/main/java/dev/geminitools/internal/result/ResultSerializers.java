package dev.geminitools.internal.result;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonFormat;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.introspect.AnnotationIntrospectorPair;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.ser.BeanPropertyWriter;
import tools.jackson.databind.ser.Serializers;
import tools.jackson.databind.ser.ValueSerializerModifier;
import tools.jackson.databind.ser.bean.BeanSerializerBase;
import tools.jackson.databind.ser.jdk.IterableSerializer;
import tools.jackson.databind.ser.jdk.IteratorSerializer;
import tools.jackson.databind.ser.std.ToEmptyObjectSerializer;

/**
 * Steps in where Jackson would write a value by its getters and they are not its content.
 * A serializer that the application has chosen for a type comes first.
 */
final class ResultSerializers extends ValueSerializerModifier implements Serializers {

	private static final long serialVersionUID = 1L;

	private static final Set<String> PAGES = Set.of("org.springframework.data.domain.Slice",
			"org.springframework.data.domain.Window");

	// Getters of a page that give its request, or repeat what its other properties say.
	private static final Set<String> PAGE_INTERNALS = Set.of("getPageable", "getSort", "isEmpty", "isFirst",
			"getNumberOfElements");

	static ObjectWriter writerFrom(JsonMapper mapper) {
		ResultSerializers serializers = new ResultSerializers();
		JsonMapper.Builder builder = mapper.rebuild();
		List<JacksonModule> modules = mapper.registeredModules()
			.stream()
			.filter((module) -> !warnsOfPages(module, mapper))
			.toList();
		builder.removeAllModules().addModules(modules);
		// Modules are set up later, which puts their serializers before these.
		return builder.serializerFactory(
				builder.serializerFactory().withAdditionalSerializers(serializers).withSerializerModifier(serializers))
			.annotationIntrospector(
					AnnotationIntrospectorPair.create(builder.annotationIntrospector(), new Jackson2Values()))
			.disable(SerializationFeature.INDENT_OUTPUT, SerializationFeature.WRAP_ROOT_VALUE)
			.enable(SerializationFeature.WRAP_EXCEPTIONS)
			.build()
			.writer();
	}

	// Unless it maps PageImpl to a DTO, Spring Data's PageModule warns that a page is
	// serialized as it is, which changeProperties prevents.
	private static boolean warnsOfPages(JacksonModule module, JsonMapper mapper) {
		Class<?> type = module.getClass();
		return type.getName().startsWith("org.springframework.data.") && "PageModule".equals(type.getSimpleName())
				&& mapper.serializationConfig()
					.findMixInClassFor(ClassUtils.resolveClassName("org.springframework.data.domain.PageImpl",
							type.getClassLoader())) == null;
	}

	@Override
	public @Nullable ValueSerializer<?> findSerializer(SerializationConfig config, JavaType type,
			BeanDescription.Supplier bean, JsonFormat.Value format) {
		ValueForm form = ValueForms.of(type.getRawClass());
		return (form != null && bean.get().findJsonValueAccessor() == null) ? new FormSerializer(form) : null;
	}

	@Override
	public List<BeanPropertyWriter> changeProperties(SerializationConfig config, BeanDescription.Supplier bean,
			List<BeanPropertyWriter> properties) {
		if (isPage(bean.getBeanClass())) {
			properties.removeIf((property) -> PAGE_INTERNALS.contains(property.getMember().getName()));
		}
		return properties;
	}

	@Override
	public ValueSerializer<?> modifySerializer(SerializationConfig config, BeanDescription.Supplier bean,
			ValueSerializer<?> serializer) {
		Class<?> type = bean.getBeanClass();
		if (serializer instanceof IterableSerializer || serializer instanceof IteratorSerializer) {
			return new FormSerializer(ValueForms::writeElements);
		}
		if (!(serializer instanceof BeanSerializerBase || serializer instanceof ToEmptyObjectSerializer)
				|| config.findMixInClassFor(type) != null || isPage(type)) {
			return serializer;
		}
		boolean machinery = LibraryTypes.isMachinery(type);
		if (ValueForms.hasElements(type) && (machinery || showsOnlyWhetherEmpty(serializer))) {
			return new FormSerializer(ValueForms::writeElements);
		}
		if (machinery) {
			return refusing(type, "is not data");
		}
		return (!serializer.properties().hasNext() && losesFields(bean.get()))
				? refusing(type, "has fields, but none that Jackson can see") : serializer;
	}

	private static boolean isPage(Class<?> type) {
		return LibraryTypes.namesOf(type).stream().anyMatch(PAGES::contains);
	}

	private static boolean showsOnlyWhetherEmpty(ValueSerializer<?> serializer) {
		List<String> names = new ArrayList<>();
		serializer.properties().forEachRemaining((property) -> names.add(property.getName()));
		return names.stream().allMatch("empty"::equalsIgnoreCase);
	}

	// An annotated class is trusted, since any annotation may be the application's way to
	// hide its fields.
	private static boolean losesFields(BeanDescription bean) {
		return !bean.hasKnownClassAnnotations() && bean.findProperties().isEmpty()
				&& bean.getIgnoredPropertyNames().isEmpty()
				&& Stream.of(bean.getBeanClass().getDeclaredFields())
					.anyMatch((field) -> !field.isSynthetic() && !Modifier.isStatic(field.getModifiers())
							&& !Modifier.isTransient(field.getModifiers()));
	}

	private static ValueSerializer<?> refusing(Class<?> type, String reason) {
		return new FormSerializer((value, output) -> {
			throw new UnsendableValueException(type.getName() + " " + reason
					+ ". Return a record of what the model needs, or give the JsonMapper a serializer for it.");
		});
	}

}
