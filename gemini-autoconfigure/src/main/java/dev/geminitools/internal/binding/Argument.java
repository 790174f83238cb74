package dev.geminitools.internal.binding;

import java.lang.reflect.Type;
import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.util.JsonHelper;
import org.springframework.core.ResolvableType;
import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;

/**
 * One named member of a tool's arguments.
 *
 * @param name its name
 * @param type its type, with the variables filled in
 * @param source what the source says of it
 */
record Argument(String name, Type type, AnnotatedSource source) {

	private static final JsonHelper SPRING_AI = new JsonHelper();

	boolean isRequired() {
		return this.source.isRequired(rawType());
	}

	private Class<?> rawType() {
		return (this.type instanceof Class<?> raw) ? raw : ResolvableType.forType(this.type).toClass();
	}

	boolean takesDefault(JsonNode value) {
		return this.source.fallback() == AnnotatedSource.Fallback.DEFAULT
				&& (value.isMissingNode() || (value.isNull() && !this.source.use().isNullable()));
	}

	// Binds without coercions, for the check before the call.
	@Nullable Object bind(JsonNode value, JsonBinder binder, BindingMode mode) {
		boolean takesNull = mode == BindingMode.BEAN && (this.type == Object.class || this.type == JsonNode.class);
		if (value.isMissingNode() || (value.isNull() && !takesNull)) {
			return JavaValues.absent(this.type);
		}
		return binder.bind(value, this.type, "/" + this.name, mode);
	}

	// Binds for the call itself, whose arguments may not have been checked.
	@Nullable Object bindForCall(JsonNode value, JsonBinder binder, BindingMode mode) {
		boolean absent = value.isMissingNode()
				|| (value.isNull() && this.type != Object.class && this.type != JsonNode.class);
		Assert.isTrue(!absent || !isRequired() || (mode == BindingMode.SPRING_AI && !rawType().isPrimitive()),
				() -> "The argument '" + this.name + "' is required");
		try {
			return bind(value, binder, mode);
		}
		catch (BindingException ex) {
			if (mode == BindingMode.BEAN) {
				throw ex;
			}
			return coerce(value, ex);
		}
	}

	private @Nullable Object coerce(JsonNode value, BindingException refusal) {
		try {
			Object plain = Objects.requireNonNull(SPRING_AI.fromJson(value.toString(), Object.class));
			return (this.type instanceof Class<?> raw) ? SPRING_AI.convertToTypedObject(plain, raw)
					: SPRING_AI.fromJson(SPRING_AI.toJson(plain, true), this.type);
		}
		catch (RuntimeException ex) {
			refusal.addSuppressed(ex);
			throw refusal;
		}
	}

}
