package dev.geminitools.internal.binding;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;

import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Helpers for JSON text and Java types that do not depend on the application's mapper.
 */
public final class JavaValues {

	private static final Map<Class<?>, Object> EMPTY_OPTIONALS = Map.of(Optional.class, Optional.empty(),
			OptionalInt.class, OptionalInt.empty(), OptionalLong.class, OptionalLong.empty(), OptionalDouble.class,
			OptionalDouble.empty());

	private static final JsonMapper TREES = JsonMapper.builder()
		.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
		.build();

	private JavaValues() {
	}

	public static JsonNode parse(String json) {
		try {
			return TREES.readTree(json);
		}
		catch (JacksonException ex) {
			throw new IllegalArgumentException("The arguments are not JSON: " + ex.getOriginalMessage(), ex);
		}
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
