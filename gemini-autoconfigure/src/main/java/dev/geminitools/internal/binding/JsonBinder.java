package dev.geminitools.internal.binding;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JacksonException.Reference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * Turns a model's JSON into the Java values that a tool takes, or that an answer is, with
 * one mapper.
 */
final class JsonBinder {

	// How many places withIntegers() mends one at a time. Each costs one more reading of
	// the whole value.
	private static final int MAX_PLACES = 32;

	private final JacksonView view = new JacksonView(this::mapper);

	private final Supplier<JsonMapper> mapper;

	// Building a mapper loads hundreds of classes, which startup need not wait for.
	JsonBinder(Supplier<@Nullable JsonMapper> application, Consumer<JsonMapper.Builder> customizer) {
		this.mapper = SingletonSupplier.of(() -> Mappers.derive(application.get(), this.view.module(), customizer));
	}

	JsonMapper mapper() {
		return this.mapper.get();
	}

	JacksonView view() {
		return this.view;
	}

	String writtenKey(@Nullable Object key) {
		return (key == null || key instanceof String || key instanceof Number) ? String.valueOf(key)
				: mapper().valueToTree(Map.of(key, 0)).propertyNames().iterator().next();
	}

	@Nullable Object bind(JsonNode value, Type type, String pointer, BindingMode mode) {
		return bind(value, type, pointer, reader(mode));
	}

	ObjectReader reader(BindingMode mode) {
		return (mode == BindingMode.BEAN) ? mapper().reader()
				: mapper().reader().without(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
	}

	@Nullable Object bind(JsonNode value, Type type, String pointer, ObjectReader settings) {
		return bind(value, type, pointer, settings, MAX_PLACES);
	}

	private @Nullable Object bind(JsonNode value, Type type, String pointer, ObjectReader settings, int places) {
		try {
			ObjectReader reader = settings.forType(mapper().constructType(type));
			// A tree would give its decimals as BigDecimal whatever the reader's setting,
			// so a reader that wants doubles is given text.
			return reader.isEnabled(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS) ? reader.readValue(value)
					: reader.readValue(new ExactDecimals(reader.createParser(value.toString())));
		}
		catch (JacksonException ex) {
			CheckFailures.requireAboutTheValue(ex, type);
			// JSON Schema counts 3.0 as an integer, but Jackson takes it only with a
			// setting that also cuts 3.5 to 3. So whole decimals become integers where
			// binding failed, and a BigDecimal of 10.00 elsewhere keeps its scale.
			for (List<Reference> path : List.of((places > 0) ? ex.getPath() : List.<Reference>of(),
					List.<Reference>of())) {
				JsonNode integral = withIntegers(value, path);
				if (!integral.equals(value)) {
					return bind(integral, type, pointer, settings, places - 1);
				}
			}
			throw BindingException.of(ex, pointer);
		}
		catch (RuntimeException ex) {
			// Jackson does not wrap what a custom deserializer throws at the root.
			CheckFailures.requireAboutTheValue(ex, type);
			throw new BindingException(pointer,
					CheckFailures.reasonOf(ex, Objects.requireNonNullElse(ex.getMessage(), ex.toString())), ex);
		}
	}

	// The elements of a list or a map are of one type, so a path stands for them all.
	private static JsonNode withIntegers(JsonNode value, List<Reference> path) {
		List<Reference> rest = path.isEmpty() ? path : path.subList(1, path.size());
		if (value.isObject()) {
			String only = (path.isEmpty() || path.get(0).from() instanceof Map) ? null : path.get(0).getPropertyName();
			ObjectNode copy = Json.object();
			value.forEachEntry((name, member) -> copy.set(name,
					(only == null || only.equals(name)) ? withIntegers(member, rest) : member));
			return copy;
		}
		if (value.isArray()) {
			return Json.MAPPER.createArrayNode()
				.addAll(value.valueStream().map((element) -> withIntegers(element, rest)).toList());
		}
		boolean whole = value.isBigDecimal() && Double.isFinite(value.decimalValue().doubleValue())
				&& value.canConvertToExactIntegral();
		return whole ? JavaValues.parse(value.decimalValue().toBigInteger().toString()) : value;
	}

}
