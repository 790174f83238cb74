package dev.geminitools.internal.binding;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

import com.fasterxml.jackson.annotation.JsonFormat;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.util.JacksonUtils;
import org.springframework.core.ResolvableType;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JacksonException.Reference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.cfg.DateTimeFeature;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns a model's JSON into the Java values that a tool takes, or that an answer is.
 */
public final class JavaValues {

	private static final Map<Class<?>, Object> EMPTY_OPTIONALS = Map.of(Optional.class, Optional.empty(),
			OptionalInt.class, OptionalInt.empty(), OptionalLong.class, OptionalLong.empty(), OptionalDouble.class,
			OptionalDouble.empty());

	// Each costs one more reading of the whole value.
	private static final int MAX_PLACES = 32;

	private static final Supplier<JsonMapper> MAPPER = SingletonSupplier.of(JavaValues::newMapper);

	private JavaValues() {
	}

	private static JsonMapper newMapper() {
		JsonMapper.Builder mapper = JsonMapper.builder()
			.addModules(JacksonUtils.instantiateAvailableModules())
			.addModule(new SimpleModule("gemini-tools-maps").setDeserializerModifier(new SelfNestedMaps()))
			.addModule(new SimpleModule("gemini-tools-times").setDeserializerModifier(new StrictTimes()))
			.addModule(JacksonView.module())
			.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
			.disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
			// Otherwise an optional primitive of a record could not be left out.
			.disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
			.disable(DateTimeFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
			.disable(EnumFeature.READ_ENUMS_USING_TO_STRING, EnumFeature.WRITE_ENUMS_USING_TO_STRING);
		StrictTimes.OLD_DATES.forEach((type) -> mapper.withConfigOverride(type,
				(dates) -> dates.setFormat(JsonFormat.Value.forLeniency(false))));
		return mapper.build();
	}

	static JsonMapper mapper() {
		return MAPPER.get();
	}

	static String writtenKey(@Nullable Object key) {
		return (key == null || key instanceof String || key instanceof Number) ? String.valueOf(key)
				: mapper().valueToTree(Map.of(key, 0)).propertyNames().iterator().next();
	}

	public static JsonNode parse(String json) {
		try {
			return mapper().readTree(json);
		}
		catch (JacksonException ex) {
			throw new IllegalArgumentException("The arguments are not JSON: " + ex.getOriginalMessage(), ex);
		}
	}

	static @Nullable Object bind(JsonNode value, Type type, String pointer, Conventions conventions) {
		return bind(value, type, pointer, reader(conventions));
	}

	static ObjectReader reader(Conventions conventions) {
		return (conventions == Conventions.BEAN) ? mapper().reader()
				: mapper().reader().without(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
	}

	static @Nullable Object bind(JsonNode value, Type type, String pointer, ObjectReader settings) {
		return bind(value, type, pointer, settings, MAX_PLACES);
	}

	private static @Nullable Object bind(JsonNode value, Type type, String pointer, ObjectReader settings, int places) {
		try {
			ObjectReader reader = settings.forType(mapper().constructType(type));
			// A tree holds its decimals as BigDecimal whatever the reader would choose.
			return reader.isEnabled(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS) ? reader.readValue(value)
					: reader.readValue(value.toString());
		}
		catch (JacksonException ex) {
			// To JSON Schema 3.0 is an integer. Jackson takes it only if it may cut 3.5
			// too. Elsewhere, 10.00 is to keep its scale.
			for (List<Reference> path : List.of((places > 0) ? ex.getPath() : List.<Reference>of(),
					List.<Reference>of())) {
				JsonNode integral = withIntegers(value, path);
				if (!integral.equals(value)) {
					return bind(integral, type, pointer, settings, places - 1);
				}
			}
			String place = ex.getPath()
				.stream()
				.map((step) -> "/" + Objects.requireNonNullElse(step.getPropertyName(), step.getIndex()))
				.collect(Collectors.joining("", pointer, ""));
			throw new BindingException(place, String.valueOf(ex.getOriginalMessage()), ex);
		}
		catch (RuntimeException ex) {
			// Jackson does not wrap what a custom deserializer throws at the root.
			throw new BindingException(pointer, Objects.requireNonNullElse(ex.getMessage(), ex.toString()), ex);
		}
	}

	// The elements of a list or a map are of one type, so a path stands for them all.
	private static JsonNode withIntegers(JsonNode value, List<Reference> path) {
		List<Reference> rest = path.isEmpty() ? path : path.subList(1, path.size());
		if (value.isObject()) {
			String only = (path.isEmpty() || path.get(0).from() instanceof Map) ? null : path.get(0).getPropertyName();
			ObjectNode copy = mapper().createObjectNode();
			value.forEachEntry((name, member) -> copy.set(name,
					(only == null || only.equals(name)) ? withIntegers(member, rest) : member));
			return copy;
		}
		if (value.isArray()) {
			return mapper().createArrayNode()
				.addAll(value.valueStream().map((element) -> withIntegers(element, rest)).toList());
		}
		boolean whole = value.isBigDecimal() && Double.isFinite(value.decimalValue().doubleValue())
				&& value.canConvertToExactIntegral();
		return whole ? parse(value.decimalValue().toBigInteger().toString()) : value;
	}

	static boolean isOptional(Class<?> type) {
		return EMPTY_OPTIONALS.containsKey(type);
	}

	// What a parameter gets when the model leaves it out.
	static @Nullable Object absent(Type type) {
		Class<?> raw = ResolvableType.forType(type).toClass();
		return raw.isPrimitive() ? Array.get(Array.newInstance(raw, 1), 0) : EMPTY_OPTIONALS.get(raw);
	}

	// The type with its variables filled in, which Jackson needs.
	public static Type typeOf(ResolvableType type) {
		return resolved(type, Set.of()).getType();
	}

	private static ResolvableType resolved(ResolvableType type, Set<Type> enclosing) {
		if (type.isArray() && type.getType() instanceof GenericArrayType
				&& type.getComponentType().getType() instanceof ParameterizedType) {
			return type;
		}
		if (!type.hasGenerics() || enclosing.contains(type.getType())) {
			return ResolvableType.forClass(type.toClass());
		}
		Set<Type> path = new HashSet<>(enclosing);
		path.add(type.getType());
		return ResolvableType.forClassWithGenerics(type.toClass(),
				Arrays.stream(type.getGenerics())
					.map((generic) -> resolved(generic, path))
					.toArray(ResolvableType[]::new));
	}

}
