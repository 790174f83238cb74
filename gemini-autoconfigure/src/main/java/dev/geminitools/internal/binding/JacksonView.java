package dev.geminitools.internal.binding;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonBackReference;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.BeanDeserializerBuilder;
import tools.jackson.databind.deser.SettableAnyProperty;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * The properties of a type, taken from the deserializer that Jackson builds for it.
 */
final class JacksonView {

	private final Map<JavaType, Bean> beans = new ConcurrentHashMap<>();

	private final Map<Class<?>, Bean> bound = new ConcurrentHashMap<>();

	private final Supplier<JsonMapper> mapper;

	JacksonView(Supplier<JsonMapper> mapper) {
		this.mapper = mapper;
	}

	JacksonModule module() {
		return new SimpleModule("gemini-tools-view").setDeserializerModifier(new Recorder())
			.addDeserializer(DeserializationContext.class, new ValueDeserializer<>() {
				@Override
				public DeserializationContext deserialize(JsonParser parser, DeserializationContext context) {
					return context;
				}
			});
	}

	// Jackson hands a DeserializationContext only to a deserializer, so this gets one by
	// way of a deserializer.
	DeserializationContext context() {
		return this.mapper.get().readValue("0", DeserializationContext.class);
	}

	@Nullable Bean bean(ValueDeserializer<?> deserializer) {
		return (undecorated(deserializer) instanceof BeanDeserializerBase reader)
				? this.beans.get(reader.getValueType()) : null;
	}

	// A module may wrap every deserializer, to trim or to validate.
	static ValueDeserializer<?> undecorated(ValueDeserializer<?> deserializer) {
		return (deserializer instanceof DelegatingDeserializer wrapper) ? undecorated(wrapper.getDelegatee())
				: deserializer;
	}

	// Guesses the properties of a type with a custom deserializer, which does not list
	// them.
	static Bean guess(JavaType type, DeserializationContext context) {
		BeanDescription description = context.introspectBeanDescription(type);
		List<Field> fields = fields(type.getRawClass());
		return new Bean(
				sorted(description.findProperties()
					.stream()
					.filter((definition) -> definition.getPrimaryMember() != null)
					.map((definition) -> BoundProperty.of(definition, definition.getPrimaryType(),
							definition.getPrimaryMember(), fields)),
						description.getClassInfo(), fields),
				null, null, true);
	}

	// The properties through which a value of this class was bound.
	Bean ofValue(Class<?> type) {
		return this.bound.computeIfAbsent(type, (key) -> {
			DeserializationContext context = context();
			JavaType javaType = context.constructType(type);
			try {
				Bean bean = bean(context.findNonContextualValueDeserializer(javaType));
				// A getter without a field is left out: it may return a new object each
				// time, and the walk over them would never end.
				return (bean != null) ? bean
						: new Bean(guess(javaType, context).properties()
							.stream()
							.filter((property) -> property.field() != null)
							.toList(), null, null, true);
			}
			catch (JacksonException | IllegalArgumentException ex) {
				// Jackson cannot deserialize this class, so custom code made the value
				// and its properties are unknown.
				return new Bean(List.of(), null, null, true);
			}
		});
	}

	static List<Field> fields(@Nullable Class<?> type) {
		if (type == null || type == Object.class) {
			return List.of();
		}
		return Stream
			.concat(fields(type.getSuperclass()).stream(),
					Stream.of(type.getDeclaredFields()).filter((field) -> !Modifier.isStatic(field.getModifiers())))
			.toList();
	}

	// Jackson's own order is alphabetical, or else has renamed properties last.
	private static List<BoundProperty> sorted(Stream<BoundProperty> properties, AnnotatedClass type,
			List<Field> fields) {
		JsonPropertyOrder order = type.getAnnotation(JsonPropertyOrder.class);
		List<String> listed = (order != null) ? List.of(order.value()) : List.of();
		Comparator<BoundProperty> comparator = Comparator
			.<BoundProperty>comparingInt((property) -> Math.min(lastIfAbsent(listed.indexOf(property.name())),
					lastIfAbsent(listed.indexOf(property.javaName()))))
			.thenComparingInt((property) -> {
				JsonProperty annotation = property.source().get(JsonProperty.class);
				return lastIfAbsent((annotation != null) ? annotation.index() : -1);
			});
		if (order == null || !order.alphabetic()) {
			comparator = comparator.thenComparingInt(BoundProperty::creatorIndex)
				.thenComparingInt(
						(property) -> lastIfAbsent((property.field() != null) ? fields.indexOf(property.field()) : -1));
		}
		return properties.sorted(comparator.thenComparing(BoundProperty::name)).toList();
	}

	private static int lastIfAbsent(int index) {
		return (index >= 0) ? index : Integer.MAX_VALUE;
	}

	/**
	 * What an object may hold.
	 *
	 * @param properties its properties, in the order to show them in
	 * @param others the type of any other member, if it takes those
	 * @param delegate the type that a creator takes the whole as, if one does
	 * @param guessed whether custom code makes it, so that the rest is only a guess
	 */
	record Bean(List<BoundProperty> properties, @Nullable JavaType others, @Nullable JavaType delegate,
			boolean guessed) {

		@Nullable BoundProperty named(Object javaName) {
			return this.properties.stream()
				.filter((property) -> property.hasJavaName(javaName))
				.findFirst()
				.orElse(null);
		}

	}

	// A finished deserializer no longer lists its unwrapped and externally typed
	// properties.
	private final class Recorder extends ValueDeserializerModifier {

		private static final long serialVersionUID = 1L;

		@Override
		public BeanDeserializerBuilder updateBuilder(DeserializationConfig config, BeanDescription.Supplier bean,
				BeanDeserializerBuilder builder) {
			Class<?> built = (builder.getBuildMethod() != null) ? builder.getBuildMethod().getRawReturnType()
					: bean.getBeanClass();
			List<Field> fields = fields(built);
			List<BoundProperty> properties = new ArrayList<>();
			for (BeanPropertyDefinition definition : bean.get().findProperties()) {
				SettableBeanProperty property = builder.findProperty(definition.getFullName());
				if (property != null && isRead(property) && !builder.hasIgnorable(property.getName())) {
					properties.add(BoundProperty.of(definition, property.getType(), property.getMember(), fields));
				}
			}
			SettableAnyProperty others = builder.getAnySetter();
			AnnotatedClass annotated = config.classIntrospectorInstance()
				.forOperation(config)
				.introspectClassAnnotations(config.constructType(built));
			ValueInstantiator creators = builder.getValueInstantiator();
			JacksonView.this.beans
				.put(bean.getType(),
						new Bean(sorted(properties.stream(), annotated, fields),
								(others != null) ? others.getType() : null, creators.canCreateUsingDelegate()
										? creators.getDelegateType(config) : creators.getArrayDelegateType(config),
								false));
			return builder;
		}

		private static boolean isRead(SettableBeanProperty property) {
			return !property.isIgnorable() && !property.isInjectionOnly()
					&& property.getAnnotation(JsonAnySetter.class) == null
					&& property.getAnnotation(JsonBackReference.class) == null;
		}

	}

}
