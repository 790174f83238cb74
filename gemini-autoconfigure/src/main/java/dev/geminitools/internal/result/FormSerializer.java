package dev.geminitools.internal.result;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.jsontype.TypeSerializer;

/**
 * Lets Jackson write a value in a {@link ValueForm}.
 */
final class FormSerializer extends ValueSerializer<Object> {

	private final ValueForm form;

	private final @Nullable BeanProperty property;

	FormSerializer(ValueForm form) {
		this(form, null);
	}

	private FormSerializer(ValueForm form, @Nullable BeanProperty property) {
		this.form = form;
		this.property = property;
	}

	@Override
	public ValueSerializer<?> createContextual(SerializationContext context, @Nullable BeanProperty property) {
		return new FormSerializer(this.form, property);
	}

	@Override
	public void serialize(Object value, JsonGenerator json, SerializationContext context) {
		ValueOutput output = new ValueOutput(json, context, this.property);
		try {
			if (output.result().hasFailed()) {
				ValueForms.release(value);
				json.writeNull();
			}
			else {
				this.form.write(value, output);
			}
		}
		catch (JacksonException ex) {
			throw ex;
		}
		catch (Exception ex) {
			throw DatabindException.from(json, "Cannot write a " + value.getClass().getName(), ex);
		}
	}

	// No type id is written here, because the value that the form unwraps brings its own.
	@Override
	public void serializeWithType(Object value, JsonGenerator json, SerializationContext context,
			TypeSerializer typeIds) {
		serialize(value, json, context);
	}

}
