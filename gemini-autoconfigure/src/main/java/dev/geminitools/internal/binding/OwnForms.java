package dev.geminitools.internal.binding;

import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * Finds the JSON that one of the application's deserializers takes. Only its code knows,
 * so a sample value is written and given to it.
 *
 * @param mapper the mapper that has the deserializer
 * @param type the type that it makes
 */
record OwnForms(JsonMapper mapper, JavaType type) {

	// Null unless the application reads this date or time otherwise than as ISO 8601.
	@Nullable ObjectNode ofTime() {
		Object sample = SampleValues.ofTime(this.type.getRawClass());
		JsonNode written = (sample != null) ? write(sample) : null;
		if (sample == null || written == null) {
			return null;
		}
		JsonNode standard = Json.MAPPER.valueToTree(sample);
		return (written.equals(standard) || sample.equals(read(standard)) || read(written) == null) ? null
				: shape(written, true);
	}

	// Null if no form is found, or if the form is an object with the given properties,
	// whose own schemas say more.
	@Nullable ObjectNode ofValue(Set<String> properties) {
		Object sample = SampleValues.of(this.type.getRawClass());
		JsonNode written = (sample != null) ? write(sample) : null;
		if (sample == null || written == null || written.isNull()) {
			return null;
		}
		// Without a serializer of its own, a type may still be read from its text or its
		// one property.
		JsonNode taken = Stream
			.of(Stream.of(written), Stream.ofNullable(attempt(() -> Json.MAPPER.stringNode(sample.toString()))),
					written.valueStream().filter((only) -> written.size() == 1))
			.<JsonNode>flatMap(Function.identity())
			.filter((form) -> written.equals(write(read(form))))
			.findFirst()
			.orElse(null);
		JsonNode form = (taken != null) ? taken : written;
		if (form.isObject() && properties.equals(Set.copyOf(form.propertyNames()))) {
			return null;
		}
		if (taken == null) {
			// The deserializer may have refused the sample's content or its form, so both
			// forms stay open.
			return ScalarSchemas.either(shape(written, false), ScalarSchemas.any());
		}
		ObjectNode schema = shape(taken, true);
		taken.propertyNames()
			.stream()
			.filter((name) -> isFixedName(name) && read(((ObjectNode) taken).deepCopy().without(name)) == null)
			.forEach((name) -> schema.withArrayProperty("required").add(name));
		return schema;
	}

	// Whether a key is a property's name, and not made of the sample's content as in
	// {"EUR": 12.34}.
	private static boolean isFixedName(String name) {
		return !name.isEmpty() && Character.isLowerCase(name.charAt(0)) && !SampleValues.TEXT.equals(name);
	}

	private static ObjectNode shape(JsonNode value, boolean withExamples) {
		if (value.isObject()) {
			ObjectNode schema = ScalarSchemas.typed("object");
			value.forEachEntry(
					(name, member) -> schema.withObjectProperty("properties").set(name, shape(member, withExamples)));
			return schema.put("additionalProperties", true);
		}
		if (value.isNull()) {
			return ScalarSchemas.any();
		}
		ObjectNode schema = ScalarSchemas.typed(value.isIntegralNumber() ? "integer"
				: value.getNodeType().name().toLowerCase(Locale.ROOT).replace("binary", "string"));
		if (withExamples && !value.isBoolean() && !SampleValues.TEXT.equals(value.stringValue(""))) {
			schema.putArray("examples").add(value);
		}
		return schema;
	}

	// Writes the value as text and parses that, so that equal JSON gives equal nodes.
	private @Nullable JsonNode write(@Nullable Object value) {
		return attempt(() -> Json.MAPPER.readTree(this.mapper.writeValueAsString(value)));
	}

	private @Nullable Object read(JsonNode json) {
		return attempt(() -> this.mapper.readValue(json.toString(), this.type));
	}

	// The application's code may refuse a made-up value in any way.
	private static <T> @Nullable T attempt(Supplier<@Nullable T> step) {
		try {
			return step.get();
		}
		catch (RuntimeException ex) {
			return null;
		}
	}

}
