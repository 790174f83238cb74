package dev.geminitools.internal.binding;

import java.lang.reflect.Type;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.converter.BeanOutputConverter;
import org.springframework.ai.converter.CompositeResponseTextCleaner;
import org.springframework.ai.converter.MarkdownCodeBlockCleaner;
import org.springframework.ai.converter.ResponseTextCleaner;
import org.springframework.ai.converter.StructuredOutputConverter;
import org.springframework.ai.converter.ThinkingTagCleaner;
import org.springframework.ai.converter.WhitespaceCleaner;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

import dev.geminitools.internal.schema.SchemaText;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.validation.ValueCheck;

/**
 * The type of an answer: its schema, its check and its binding. There is one for each
 * type.
 *
 * @param <T> the type
 */
public final class AnswerType<T> implements StructuredOutputConverter<T> {

	private static final Map<Type, AnswerType<?>> BY_TYPE = new ConcurrentHashMap<>();

	// Of a converter, Spring AI gives advisors only the format. By identity, because two
	// types can have the same schema.
	private static final Map<String, AnswerType<?>> BY_FORMAT = Collections.synchronizedMap(new IdentityHashMap<>());

	private static final ResponseTextCleaner CLEANER = CompositeResponseTextCleaner.builder()
		.addCleaner(new WhitespaceCleaner())
		.addCleaner(new ThinkingTagCleaner())
		.addCleaner(new MarkdownCodeBlockCleaner())
		.build();

	private final Type type;

	private final BeanOutputConverter<T> springAi;

	private final String format;

	private final Supplier<ValueCheck> check;

	private AnswerType(Type type) {
		String schema = JavaTypeSchemas.of(type);
		this.type = type;
		this.check = SingletonSupplier.of(() -> ValueCheck.forAnswer(SchemaText.parse(schema)));
		this.springAi = new BeanOutputConverter<>(ParameterizedTypeReference.<T>forType(type)) {
			@Override
			protected String generateSchema() {
				return schema;
			}
		};
		this.format = this.springAi.getFormat();
	}

	// The caller's T is what the type stands for.
	@SuppressWarnings("unchecked")
	public static <T> AnswerType<T> of(Type type) {
		return (AnswerType<T>) BY_TYPE.computeIfAbsent(type, (key) -> {
			AnswerType<?> answer = new AnswerType<>(type);
			BY_FORMAT.put(answer.format, answer);
			return answer;
		});
	}

	public static @Nullable AnswerType<?> ofFormat(String format) {
		return BY_FORMAT.get(format);
	}

	@Override
	public String getFormat() {
		return this.format;
	}

	@Override
	public String getJsonSchema() {
		return this.springAi.getJsonSchema();
	}

	// Why an answer that fits the schema cannot be bound, or breaks a constraint.
	public List<String> violations(JsonNode answer, Constraints constraints) {
		return Violations.of(answer, constraints, () -> JavaValues.bind(answer, this.type, "", Conventions.SPRING_AI));
	}

	// An unchecked answer that is not what the schema says fares as it does with Spring
	// AI, which coerces some and throws for others.
	@Override
	public T convert(String text) {
		// The cleaner would also cut tags out of the strings of good JSON.
		JsonNode answer = Json.tryRead(text);
		if (answer == null) {
			answer = Json.tryRead(Objects.requireNonNullElse(CLEANER.clean(text), ""));
		}
		T value = (answer != null) ? bindWhole(answer) : null;
		return (value != null) ? value : this.springAi.convert(text);
	}

	// Only the schema knows whether a primitive may be left out, and so become zero.
	private @Nullable T bindWhole(JsonNode answer) {
		ObjectReader reader = JavaValues.reader(Conventions.SPRING_AI);
		T value = tryBind(answer, reader.with(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES));
		return (value == null && this.check.get().check(answer).violations().isEmpty()) ? tryBind(answer, reader)
				: value;
	}

	// Jackson was asked for this type.
	@SuppressWarnings("unchecked")
	private @Nullable T tryBind(JsonNode answer, ObjectReader reader) {
		try {
			return (T) JavaValues.bind(answer, this.type, "", reader);
		}
		catch (BindingException ex) {
			return null;
		}
	}

}
