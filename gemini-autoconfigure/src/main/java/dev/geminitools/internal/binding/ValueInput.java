package dev.geminitools.internal.binding;

import java.lang.reflect.Type;
import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;

/**
 * The one value that a function bean takes.
 */
public final class ValueInput {

	private final Type type;

	// Only a property of the arguments can be left out.
	private final @Nullable Argument optional;

	public ValueInput(Type type) {
		this.type = type;
		this.optional = JavaValues.isOptional(ResolvableType.forType(type).toClass())
				? new Argument(MethodInput.WRAPPER_PROPERTY, type,
						new Declaration(List.of(), TypeUse.UNKNOWN, Declaration.Fallback.NONE))
				: null;
	}

	public String schema() {
		if (this.optional != null) {
			return JavaTypeSchemas.of(List.of(this.optional));
		}
		return (this.type != Void.class) ? JavaTypeSchemas.of(this.type) : JavaTypeSchemas.of(List.of());
	}

	public List<String> violations(String json, Constraints constraints) {
		return Violations.of(JavaValues.parse(json), constraints, () -> bind(json));
	}

	public @Nullable Object bind(String json) {
		if (this.optional != null) {
			return this.optional.bind(JavaValues.parse(json).path(this.optional.name()), Conventions.BEAN);
		}
		return (this.type != Void.class) ? JavaValues.bind(JavaValues.parse(json), this.type, "", Conventions.BEAN)
				: null;
	}

}
