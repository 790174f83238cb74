package dev.geminitools.internal.binding;

import java.lang.reflect.Type;
import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import tools.jackson.databind.JsonNode;

/**
 * The one value that a function bean takes.
 */
public final class ValueInput {

	private final Type type;

	private final BindingMode mode;

	private final JavaTypes types;

	// Only a property of the arguments can be left out.
	private final @Nullable Argument optional;

	ValueInput(Type type, BindingMode mode, JavaTypes types) {
		this.mode = mode;
		this.types = types;
		this.type = type;
		this.optional = JavaValues.isOptional(ResolvableType.forType(type).toClass())
				? new Argument(MethodInput.WRAPPER_PROPERTY, type,
						new AnnotatedSource(List.of(), TypeUse.UNKNOWN, AnnotatedSource.Fallback.NONE))
				: null;
	}

	public String schema() {
		if (this.optional != null) {
			return JavaTypeSchemas.of(this.types.binder(), List.of(this.optional));
		}
		return (this.type != Void.class) ? JavaTypeSchemas.of(this.types.binder(), this.type)
				: JavaTypeSchemas.of(this.types.binder(), List.of());
	}

	public List<String> violations(String json) {
		JsonNode input;
		try {
			input = JavaValues.parse(json);
		}
		catch (IllegalArgumentException ex) {
			return List.of(String.valueOf(ex.getMessage()));
		}
		return Violations.of(input, this.types, () -> bind(json));
	}

	public @Nullable Object bind(String json) {
		if (this.optional != null) {
			return this.optional.bind(JavaValues.parse(json).path(this.optional.name()), this.types.binder(),
					this.mode);
		}
		return (this.type != Void.class) ? this.types.binder().bind(JavaValues.parse(json), this.type, "", this.mode)
				: null;
	}

}
