package dev.geminitools.internal.binding;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Executable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ObjectUtils;
import tools.jackson.databind.node.ObjectNode;

/**
 * The Bean Validation constraints that JSON Schema can state. They are read by name, so
 * that the API need not be there. A keyword never refuses what its constraint allows.
 */
final class ConstraintKeywords {

	private static final List<String> PACKAGES = List.of("jakarta.validation.constraints",
			"org.hibernate.validator.constraints");

	// Matches regex syntax that Java and JSON Schema read differently: flags, nested
	// classes, Java's own anchors and possessive quantifiers.
	private static final Pattern JAVA_ONLY = Pattern
		.compile("\\(\\?[^:=!]|\\\\[pPAZzGQhHvVRXeaxN0]|[*+?}]\\+|&&|\\[[^\\]]*\\[");

	private ConstraintKeywords() {
	}

	static boolean forbidNull(List<Annotation> annotations) {
		return constraints(annotations).anyMatch((constraint) -> List.of("NotNull", "NotEmpty", "NotBlank")
			.contains(constraint.annotationType().getSimpleName()));
	}

	static boolean demandNull(List<Annotation> annotations) {
		return constraints(annotations)
			.anyMatch((constraint) -> "Null".equals(constraint.annotationType().getSimpleName()));
	}

	// Whether the constraint restricts the value, and does not merely require one.
	static boolean limitsValue(Annotation annotation) {
		return constraints(List.of(annotation))
			.anyMatch((constraint) -> !"NotNull".equals(constraint.annotationType().getSimpleName()));
	}

	static boolean anyOn(Executable executable) {
		return Stream
			.of(Stream.of(executable.getAnnotations()),
					Stream.of(executable.getParameterAnnotations()).flatMap(Stream::of),
					Stream.of(executable.getAnnotatedParameterTypes()).flatMap(ConstraintKeywords::within))
			.flatMap(Function.identity())
			.flatMap(ConstraintKeywords::unlisted)
			.anyMatch(ConstraintKeywords::isConstraint);
	}

	private static Stream<Annotation> within(AnnotatedType type) {
		return Stream.concat(Stream.of(type.getAnnotations()),
				(type instanceof AnnotatedParameterizedType generic)
						? Stream.of(generic.getAnnotatedActualTypeArguments()).flatMap(ConstraintKeywords::within)
						: Stream.empty());
	}

	private static Stream<Annotation> unlisted(Annotation annotation) {
		return (!isConstraint(annotation) && AnnotationUtils.getValue(annotation) instanceof Annotation[] repeated)
				? Stream.of(repeated) : Stream.of(annotation);
	}

	static void add(List<Annotation> annotations, ObjectNode schema) {
		constraints(annotations).forEach((constraint) -> add(constraint.annotationType().getSimpleName(),
				AnnotationUtils.getAnnotationAttributes(constraint), schema));
	}

	// The standard constraints of the default group, out of their lists and compositions.
	private static Stream<Annotation> constraints(List<Annotation> annotations) {
		if (!Libraries.VALIDATOR) {
			return Stream.empty();
		}
		return annotations.stream()
			.flatMap(ConstraintKeywords::unlisted)
			.filter((annotation) -> isConstraint(annotation) && isInDefaultGroup(annotation))
			.flatMap((constraint) -> {
				Class<?> type = constraint.annotationType();
				if (PACKAGES.contains(type.getPackageName())) {
					return Stream.of(constraint);
				}
				return isPlainComposition(type) ? constraints(List.of(type.getAnnotations())) : Stream.empty();
			});
	}

	private static boolean isConstraint(Annotation annotation) {
		return has(annotation.annotationType().getAnnotations(), "jakarta.validation.Constraint");
	}

	private static boolean isInDefaultGroup(Annotation constraint) {
		return AnnotationUtils.getValue(constraint, "groups") instanceof Class<?>[] groups && (groups.length == 0
				|| Stream.of(groups).anyMatch((group) -> "jakarta.validation.groups.Default".equals(group.getName())));
	}

	private static boolean isPlainComposition(Class<?> type) {
		return !has(type.getAnnotations(), "org.hibernate.validator.constraints.ConstraintComposition")
				&& Stream.of(type.getDeclaredMethods())
					.noneMatch((attribute) -> has(attribute.getAnnotations(), "jakarta.validation.OverridesAttribute"));
	}

	private static boolean has(Annotation[] annotations, String name) {
		return Stream.of(annotations)
			.map((annotation) -> annotation.annotationType().getName())
			.anyMatch((found) -> found.equals(name) || found.equals(name + "$List"));
	}

	private static void add(String constraint, Map<String, @Nullable Object> attributes, ObjectNode schema) {
		switch (schema.path("type").stringValue("")) {
			case "integer", "number" -> addToNumber(constraint, attributes, schema);
			case "string" -> addToString(constraint, attributes, schema);
			case "array" -> addSize(constraint, attributes, schema, "Items");
			case "object" -> addSize(constraint, attributes, schema, "Properties");
			case "boolean" -> {
				if (constraint.startsWith("Assert")) {
					schema.putArray("enum").add("AssertTrue".equals(constraint));
				}
			}
			default -> {
			}
		}
	}

	private static void addToNumber(String constraint, Map<String, @Nullable Object> attributes, ObjectNode schema) {
		boolean exclusive = Boolean.FALSE.equals(attributes.get("inclusive"));
		switch (constraint) {
			case "Min", "DecimalMin" ->
				tighten(schema, exclusive ? "exclusiveMinimum" : "minimum", attributes.get("value"), 1);
			case "Max", "DecimalMax" ->
				tighten(schema, exclusive ? "exclusiveMaximum" : "maximum", attributes.get("value"), -1);
			case "Range" -> {
				tighten(schema, "minimum", attributes.get("min"), 1);
				tighten(schema, "maximum", attributes.get("max"), -1);
			}
			case "Positive" -> tighten(schema, "exclusiveMinimum", 0, 1);
			case "PositiveOrZero" -> tighten(schema, "minimum", 0, 1);
			case "Negative" -> tighten(schema, "exclusiveMaximum", 0, -1);
			case "NegativeOrZero" -> tighten(schema, "maximum", 0, -1);
			default -> {
			}
		}
	}

	private static void addToString(String constraint, Map<String, @Nullable Object> attributes, ObjectNode schema) {
		addSize(constraint, attributes, schema, "Length");
		if ("Email".equals(constraint)) {
			schema.put("format", "email");
		}
		if ("Pattern".equals(constraint) && attributes.get("regexp") instanceof String regexp
				&& ObjectUtils.isEmpty(attributes.get("flags")) && !JAVA_ONLY.matcher(regexp).find()) {
			// @Pattern has to match the whole text, while JSON Schema's pattern may match
			// any part of it.
			boolean anchored = regexp.startsWith("^") && regexp.endsWith("$") && !regexp.endsWith("\\$")
					&& !regexp.contains("|");
			schema.putIfAbsent("pattern", schema.stringNode(anchored ? regexp : "^(?:" + regexp + ")$"));
		}
	}

	private static void addSize(String constraint, Map<String, @Nullable Object> attributes, ObjectNode schema,
			String unit) {
		if ("NotEmpty".equals(constraint) || "NotBlank".equals(constraint)) {
			tighten(schema, "min" + unit, 1, 1);
		}
		if ("Size".equals(constraint) || "Length".equals(constraint)) {
			if (attributes.get("min") instanceof Integer min && min > 0) {
				tighten(schema, "min" + unit, min, 1);
			}
			if (attributes.get("max") instanceof Integer max && max < Integer.MAX_VALUE) {
				tighten(schema, "max" + unit, max, -1);
			}
		}
	}

	// The direction is 1 for a lower bound, and -1 for an upper one.
	private static void tighten(ObjectNode schema, String keyword, @Nullable Object value, int direction) {
		BigDecimal bound = new BigDecimal(String.valueOf(value));
		if (!schema.has(keyword) || bound.compareTo(schema.get(keyword).decimalValue()) * direction > 0) {
			schema.put(keyword, bound);
		}
	}

}
