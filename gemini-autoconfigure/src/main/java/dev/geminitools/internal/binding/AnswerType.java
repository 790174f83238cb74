package dev.geminitools.internal.binding;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.converter.BeanOutputConverter;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.schema.SchemaText;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.validation.NullTolerance;
import dev.geminitools.internal.validation.ValueCheck;

/**
 * The type of an answer, as one application's {@link JavaTypes} describes, checks and
 * binds it.
 */
public final class AnswerType {

	private final Type type;

	private final JavaTypes types;

	private final String schema;

	private final Set<String> properties;

	private final Set<Class<?>> unbindable;

	private final Supplier<BeanOutputConverter<?>> springAi;

	private final Supplier<ValueCheck> promptedCheck;

	// The application's converter, if that and not the starter describes and binds the
	// type.
	private final @Nullable BeanOutputConverter<?> given;

	AnswerType(Type type, JavaTypes types) {
		JavaTypeSchemas schemas = new JavaTypeSchemas(types.binder(), false);
		this.given = null;
		this.type = type;
		this.types = types;
		this.schema = schemas.write(type);
		this.properties = Set.copyOf(JavaValues.parse(this.schema).path("properties").propertyNames());
		this.unbindable = schemas.unbindable();
		this.springAi = SingletonSupplier
			.of(() -> FormatInstruction.converter(type, this.schema, lenient(types.mapper())));
		this.promptedCheck = SingletonSupplier.of(() -> ValueCheck
			.forPromptedAnswer(SchemaText.parse(new JavaTypeSchemas(types.binder(), true).write(type))));
	}

	// Spring AI writes its schema with a plain mapper, so faults get that mapper's names.
	AnswerType(Type type, JavaTypes types, BeanOutputConverter<?> given) {
		this.given = given;
		this.type = type;
		this.types = types.withPlainMapper();
		this.schema = given.getJsonSchema();
		this.properties = Set.of();
		this.unbindable = Set.of();
		this.springAi = () -> given;
		this.promptedCheck = SingletonSupplier
			.of(() -> ValueCheck.forPromptedAnswer(NullTolerance.of(SchemaText.parse(given.getJsonSchema()))));
	}

	// Spring AI's coercions, with the application's names, modules and mix-ins.
	private static JsonMapper lenient(JsonMapper mapper) {
		return mapper.rebuild()
			.enable(DeserializationFeature.ACCEPT_FLOAT_AS_INT, DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
			.disable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
			.enable(EnumFeature.READ_ENUMS_USING_TO_STRING)
			.build();
	}

	public Type type() {
		return this.type;
	}

	public String schema() {
		return this.schema;
	}

	boolean declares(String property) {
		return this.properties.contains(property);
	}

	public void requireBindable() {
		this.unbindable.stream().findFirst().ifPresent((found) -> {
			throw new GeminiRequestException(
					"No answer can be bound to %s, because Jackson cannot tell which subtype of %s to make. Annotate %s with @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME), and with @JsonSubTypes unless it is sealed."
						.formatted(this.type.getTypeName(), found.getName(), found.getSimpleName()));
		});
	}

	// Checks against the schema in which a reference may be null unless the source
	// forbids it.
	public ValueCheck.Result checkPrompted(JsonNode answer) {
		return this.promptedCheck.get().check(answer);
	}

	// Why an answer that fits the schema cannot be bound, or breaks a constraint.
	public List<String> violations(JsonNode answer) {
		return Violations.of(answer, this.types, () -> bind(answer));
	}

	List<String> violations(JsonNode answer, Object bound) {
		return Violations.of(answer, this.types, () -> bound);
	}

	public @Nullable Object bind(JsonNode answer) {
		if (this.given == null) {
			return this.types.binder().bind(answer, this.type, "", BindingMode.SPRING_AI);
		}
		try {
			return this.given.convert(Json.write(answer));
		}
		catch (JacksonException ex) {
			CheckFailures.requireAboutTheValue(ex, this.type);
			throw BindingException.of(ex, "");
		}
	}

	// Text that does not fit the schema goes to Spring AI's converter, which coerces some
	// values and throws for others.
	Object bindLeniently(String text, @Nullable JsonNode answer) {
		Object value = (answer != null) ? bindWhole(answer) : null;
		return (value != null) ? value : this.springAi.get().convert((answer != null) ? Json.write(answer) : text);
	}

	// Only the schema knows whether a primitive may be left out, and so become zero.
	private @Nullable Object bindWhole(JsonNode answer) {
		ObjectReader reader = this.types.binder().reader(BindingMode.SPRING_AI);
		Object value = tryBind(answer, reader.with(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES));
		if (value != null) {
			return value;
		}
		ValueCheck.Result checked = checkPrompted(answer);
		return checked.violations().isEmpty() ? tryBind(checked.value(), reader) : null;
	}

	private @Nullable Object tryBind(JsonNode answer, ObjectReader reader) {
		try {
			return this.types.binder().bind(answer, this.type, "", reader);
		}
		catch (BindingException ex) {
			return null;
		}
	}

}
