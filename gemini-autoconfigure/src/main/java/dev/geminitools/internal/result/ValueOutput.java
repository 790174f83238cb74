package dev.geminitools.internal.result;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.jsontype.TypeSerializer;

/**
 * The place in a result where a {@link ValueForm} writes.
 *
 * @param json the generator
 * @param context Jackson's context
 * @param property the property that holds the value, if one does
 */
record ValueOutput(JsonGenerator json, SerializationContext context, @Nullable BeanProperty property) {

	// What the property's annotations hide stays hidden in a value that was wrapped.
	void write(@Nullable Object value) {
		if (value == null) {
			this.json.writeNull();
			return;
		}
		JavaType type = this.context.constructType(value.getClass());
		ValueSerializer<Object> serializer = this.context.findPrimaryPropertySerializer(type, this.property);
		TypeSerializer typeIds = this.context.findTypeSerializer(type);
		if (typeIds != null) {
			serializer.serializeWithType(value, this.json, this.context, typeIds);
		}
		else {
			serializer.serialize(value, this.json, this.context);
		}
	}

	ResultWriting result() {
		return ResultWriting.of(this.context);
	}

}
