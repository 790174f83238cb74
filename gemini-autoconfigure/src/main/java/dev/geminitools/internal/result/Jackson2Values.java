package dev.geminitools.internal.result;

import java.io.StringWriter;
import java.util.Map;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.util.Converter;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;

/**
 * Writes Jackson 2's trees, and follows its {@code @JsonSerialize}. The SDK puts Jackson
 * 2 on every class path, so a mask that imports the wrong annotation compiles.
 */
final class Jackson2Values extends NopAnnotationIntrospector {

	private static final long serialVersionUID = 1L;

	// Not by toString(), which would write an embedded object with another mapper.
	static void writeTree(Object tree, ValueOutput output) {
		JsonNode node = (JsonNode) tree;
		if (node.isObject()) {
			output.json().writeStartObject();
			for (Map.Entry<String, JsonNode> member : node.properties()) {
				output.json().writeName(member.getKey());
				writeTree(member.getValue(), output);
			}
			output.json().writeEndObject();
		}
		else if (node.isArray()) {
			output.json().writeStartArray();
			node.forEach((element) -> writeTree(element, output));
			output.json().writeEndArray();
		}
		else if (node instanceof POJONode embedded) {
			output.write(embedded.getPojo());
		}
		else {
			output.json().writeRawValue(node.isMissingNode() ? "null" : node.toString());
		}
	}

	@Override
	public @Nullable Object findSerializer(MapperConfig<?> config, Annotated annotated) {
		JsonSerialize annotation = annotated.getAnnotation(JsonSerialize.class);
		return (annotation != null) ? serializer(annotation.using(), annotation.converter()) : null;
	}

	@Override
	public @Nullable Object findContentSerializer(MapperConfig<?> config, Annotated annotated) {
		JsonSerialize annotation = annotated.getAnnotation(JsonSerialize.class);
		return (annotation != null) ? serializer(annotation.contentUsing(), annotation.contentConverter()) : null;
	}

	// The annotation names classes that take the annotated value.
	@SuppressWarnings("unchecked")
	private static @Nullable FormSerializer serializer(Class<?> using, Class<?> converter) {
		if (converter != Converter.None.class) {
			Converter<Object, ?> conversion = (Converter<Object, ?>) BeanUtils.instantiateClass(converter);
			return new FormSerializer((value, output) -> output.write(conversion.convert(value)));
		}
		if (using == JsonSerializer.None.class) {
			return null;
		}
		JsonSerializer<Object> serializer = (JsonSerializer<Object>) BeanUtils.instantiateClass(using);
		ObjectMapper mapper = new ObjectMapper().findAndRegisterModules();
		return new FormSerializer((value, output) -> {
			StringWriter text = new StringWriter();
			try (JsonGenerator json = mapper.createGenerator(text)) {
				serializer.serialize(value, json, mapper.getSerializerProviderInstance());
			}
			output.json().writeRawValue(text.toString());
		});
	}

}
