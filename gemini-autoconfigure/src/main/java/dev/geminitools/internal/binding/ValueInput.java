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

	private final Conventions conventions;

	private final Constraints constraints;

	// Only a property of the arguments can be left out.
	private final @Nullable Argument optional;

	ValueInput(Type type, Conventions conventions, Constraints constraints) {
		this.conventions = conventions;
		this.constraints = constraints;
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

	public List<String> violations(String json) {
		return Violations.of(JavaValues.parse(json), this.constraints, () -> bind(json));
	}

	public @Nullable Object bind(String json) {
		if (this.optional != null) {
			return this.optional.bind(JavaValues.parse(json).path(this.optional.name()), this.conventions);
		}
		return (this.type != Void.class) ? JavaValues.bind(JavaValues.parse(json), this.type, "", this.conventions)
				: null;
	}

}
