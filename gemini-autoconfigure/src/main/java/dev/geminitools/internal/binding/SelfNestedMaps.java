package dev.geminitools.internal.binding;

import java.util.Map;

import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.type.ResolvedRecursiveType;

/**
 * Binds the inner maps of a type such as {@code Folder extends HashMap<String, Folder>}.
 * Jackson takes them for beans without properties, and silently drops their entries.
 */
final class SelfNestedMaps extends ValueDeserializerModifier {

	private static final long serialVersionUID = 1L;

	@Override
	public ValueDeserializer<?> modifyDeserializer(DeserializationConfig config, BeanDescription.Supplier bean,
			ValueDeserializer<?> deserializer) {
		Class<?> type = bean.getBeanClass();
		if (!(bean.getType() instanceof ResolvedRecursiveType) || !Map.class.isAssignableFrom(type)) {
			return deserializer;
		}
		return new ValueDeserializer<>() {

			@Override
			public Object deserialize(JsonParser parser, DeserializationContext context) {
				return context.readValue(parser, type);
			}

		};
	}

}
