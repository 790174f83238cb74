package dev.geminitools.internal.binding;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;

/**
 * What the source says of a type at one place, as in {@code List<@NotBlank String>}.
 *
 * @param java the type with its annotations
 * @param kotlin the {@code KType}, for Kotlin source
 */
record TypeUse(@Nullable AnnotatedType java, @Nullable Object kotlin) {

	static final TypeUse UNKNOWN = new TypeUse(null, null);

	List<Annotation> annotations() {
		return (this.java != null) ? List.of(this.java.getAnnotations()) : List.of();
	}

	boolean isNullable() {
		return (this.kotlin != null) ? KotlinSupport.isNullable(this.kotlin) : marksNullable(annotations());
	}

	// By name, as Spring does, so that every library's annotation counts.
	static boolean marksNullable(List<Annotation> annotations) {
		return annotations.stream().anyMatch((found) -> "Nullable".equals(found.annotationType().getSimpleName()));
	}

	// The element of a list, the value of a map or the content of an optional.
	TypeUse content() {
		AnnotatedType content = null;
		if (this.java instanceof AnnotatedParameterizedType parameterized
				&& ResolvableType.forType(parameterized.getType()).toClass().getName().startsWith("java.")) {
			AnnotatedType[] arguments = parameterized.getAnnotatedActualTypeArguments();
			content = arguments[arguments.length - 1];
		}
		return new TypeUse(content, (this.kotlin != null) ? KotlinSupport.content(this.kotlin) : null);
	}

}
