package dev.geminitools.internal.binding;

import java.lang.annotation.Annotation;
import java.util.List;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.media.Schema.RequiredMode;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.util.StringUtils;

/**
 * What the source says of one parameter or property.
 *
 * @param annotations those of every member that stands for it, the nearest first
 * @param use its type as written
 * @param fallback what the language gives it when it is left out
 */
record AnnotatedSource(List<Annotation> annotations, TypeUse use, Fallback fallback) {

	<A extends Annotation> @Nullable A get(Class<A> type) {
		return this.annotations.stream().filter(type::isInstance).map(type::cast).findFirst().orElse(null);
	}

	boolean isRequired(Class<?> type) {
		if (this.fallback == Fallback.DEFAULT || JavaValues.isOptional(type)
				|| ConstraintKeywords.demandNull(this.annotations)) {
			return false;
		}
		if (ConstraintKeywords.forbidNull(this.annotations)) {
			return true;
		}
		boolean kotlin = this.use.kotlin() != null;
		if (kotlin && this.use.isNullable()) {
			return false;
		}
		ToolParam toolParam = get(ToolParam.class);
		if (toolParam != null || kotlin) {
			return toolParam == null || toolParam.required();
		}
		JsonProperty property = get(JsonProperty.class);
		Schema schema = get(Schema.class);
		if (property != null) {
			return property.required() || (schema != null && schema.requiredMode() == RequiredMode.REQUIRED);
		}
		if (schema != null) {
			return schema.requiredMode() != RequiredMode.NOT_REQUIRED;
		}
		return this.fallback == Fallback.NONE && !isNullable(type);
	}

	boolean isNullable(Class<?> type) {
		Schema schema = get(Schema.class);
		boolean marked = JavaValues.isOptional(type) || this.use.isNullable() || TypeUse.marksNullable(this.annotations)
				|| (schema != null && schema.nullable()) || ConstraintKeywords.demandNull(this.annotations);
		return marked && !type.isPrimitive() && !ConstraintKeywords.forbidNull(this.annotations);
	}

	String description() {
		ToolParam toolParam = get(ToolParam.class);
		if (toolParam != null && StringUtils.hasText(toolParam.description())) {
			return toolParam.description();
		}
		JsonPropertyDescription property = get(JsonPropertyDescription.class);
		if (property != null && StringUtils.hasText(property.value())) {
			return property.value();
		}
		Schema schema = get(Schema.class);
		return (schema != null) ? schema.description() : "";
	}

	enum Fallback {

		/**
		 * Nothing but {@code null} or zero.
		 */
		NONE,

		/**
		 * It is a setter without a field, which need not be called.
		 */
		UNSET,

		/**
		 * Kotlin's default or initial value.
		 */
		DEFAULT

	}

}
