package dev.geminitools.internal.binding;

import java.lang.ref.WeakReference;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.converter.BeanOutputConverter;
import org.springframework.ai.converter.StructuredOutputConverter;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.internal.support.PrivateMembers;

/**
 * The starter's converter. It enforces its type's constraints itself, so that they hold
 * inside any wrapper. One from a static factory method knows no application, and takes on
 * the mapper, the validator and the settings of the one whose request it is used for.
 *
 * @param <T> the answer's type
 */
public final class AnswerConverter<T> implements StructuredOutputConverter<T> {

	// Spring AI gives advisors and the model only a converter's format, which it asks for
	// on the calling thread just before the request.
	private static final ThreadLocal<WeakReference<AnswerConverter<?>>> LAST_ASKED = new ThreadLocal<>();

	private final Type type;

	private final JavaTypes first;

	private volatile JavaTypes types;

	private volatile boolean enforcing = true;

	// Set when this only stands for the application's converter in the check of an
	// answer.
	private final @Nullable BeanOutputConverter<?> given;

	public AnswerConverter(Type type, JavaTypes types) {
		this(type, types, null);
	}

	private AnswerConverter(Type type, JavaTypes types, @Nullable BeanOutputConverter<?> given) {
		this.given = given;
		this.type = type;
		this.first = types;
		this.types = types;
	}

	// Returns the converter itself if it is the starter's, or the starter's converter
	// that
	// its getFormat() delegates to, or one that stands for a BeanOutputConverter.
	public static @Nullable AnswerConverter<?> behind(StructuredOutputConverter<?> converter) {
		if (converter instanceof AnswerConverter<?> own) {
			return own;
		}
		LAST_ASKED.remove();
		converter.getFormat();
		AnswerConverter<?> delegate = lastAsked();
		return (delegate == null && converter instanceof BeanOutputConverter<?> given) ? standingFor(given) : delegate;
	}

	// A proxy of a converter has no type in its own field.
	private static @Nullable AnswerConverter<?> standingFor(BeanOutputConverter<?> given) {
		Type type = PrivateMembers.CONVERTER_TYPE.find(given);
		return (type != null) ? new AnswerConverter<>(type, JavaTypes.standalone(type), given) : null;
	}

	// The result may belong to another request, so callers have to confirm it with
	// hasShown(schema).
	public static @Nullable AnswerConverter<?> lastAsked() {
		WeakReference<AnswerConverter<?>> last = LAST_ASKED.get();
		return (last != null) ? last.get() : null;
	}

	public boolean hasShown(String schema) {
		return schema.equals(getJsonSchema())
				|| (this.given == null && schema.equals(this.first.answer(this.type).schema()));
	}

	public void use(JavaTypes types) {
		this.types = types;
	}

	// Records that GeminiChatModel has accepted this text, and whether it validated it,
	// so that convert() reads it in the same way.
	public void accepted(String text, boolean enforcing) {
		this.enforcing = enforcing;
		if (this.given == null) {
			this.first.accepted().add(this.type, text, this.types, enforcing);
		}
	}

	public AnswerType answerType() {
		return (this.given != null) ? new AnswerType(this.type, this.types, this.given) : this.types.answer(this.type);
	}

	@Override
	public String getFormat() {
		LAST_ASKED.set(new WeakReference<>(this));
		return FormatInstruction.of(getJsonSchema());
	}

	@Override
	public String getJsonSchema() {
		return answerType().schema();
	}

	// Jackson was asked for the type that T stands for.
	@Override
	@SuppressWarnings("unchecked")
	public T convert(String text) {
		LAST_ASKED.remove();
		AcceptedAnswers.Reading known = this.first.accepted().find(this.type, text);
		AnswerType type = Objects.requireNonNullElse((known != null) ? known.types().get() : null, this.types)
			.answer(this.type);
		boolean enforce = (known != null) ? known.enforcing() : this.enforcing;
		JsonNode answer = AnswerText.valueIn(text);
		return (T) (enforce ? checked(type, text, answer) : type.bindLeniently(text, answer));
	}

	// The text need not be the model's: a returnDirect tool or a cache may have written
	// it, with properties added or left out. So this enforces the constraints, and not
	// the schema.
	private static Object checked(AnswerType type, String text, @Nullable JsonNode answer) {
		if (answer == null || answer.isNull()) {
			throw new GeminiOutputException(List.of((answer != null) ? "the answer is null" : "the answer is not JSON"),
					text);
		}
		Object value;
		try {
			value = type.bindLeniently(text, answer);
		}
		catch (JacksonException ex) {
			throw (GeminiOutputException) new GeminiOutputException(whyUnbound(type, answer), text).initCause(ex);
		}
		List<String> violations = isAboutSomethingElse(type, answer) ? type.checkPrompted(answer).violations()
				: List.of();
		violations = violations.isEmpty() ? type.violations(answer, value) : violations;
		if (!violations.isEmpty()) {
			throw new GeminiOutputException(violations, text);
		}
		return value;
	}

	private static List<String> whyUnbound(AnswerType type, JsonNode answer) {
		List<String> violations = type.checkPrompted(answer).violations();
		return violations.isEmpty() ? type.violations(answer) : violations;
	}

	// An object with none of the type's properties would bind to a record of nulls.
	private static boolean isAboutSomethingElse(AnswerType type, JsonNode answer) {
		return answer.isObject() && answer.propertyNames().stream().noneMatch(type::declares);
	}

}
