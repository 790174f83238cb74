package dev.geminitools.internal.binding;

import java.util.Set;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The properties that a member's annotations take from the type of its value.
 *
 * @param ignored those to leave out
 * @param included the only ones to keep, if they are listed
 */
record HiddenProperties(Set<String> ignored, @Nullable Set<String> included) {

	static final HiddenProperties NONE = new HiddenProperties(Set.of(), null);

	static HiddenProperties by(@Nullable AnnotatedMember member) {
		if (member == null) {
			return NONE;
		}
		return new HiddenProperties(
				JsonIgnoreProperties.Value.from(member.getAnnotation(JsonIgnoreProperties.class))
					.findIgnoredForDeserialization(),
				JsonIncludeProperties.Value.from(member.getAnnotation(JsonIncludeProperties.class)).getIncluded());
	}

	boolean has(String name) {
		return this.ignored.contains(name) || (this.included != null && !this.included.contains(name));
	}

	ObjectNode removeFrom(ObjectNode schema) {
		if (schema.get("properties") instanceof ObjectNode properties) {
			properties.propertyNames().removeIf(this::has);
		}
		if (schema.get("required") instanceof ArrayNode required) {
			required.removeIf((name) -> has(name.asString()));
		}
		return schema;
	}

}
