package dev.geminitools.internal.binding;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import tools.jackson.databind.introspect.AnnotatedMember;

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

	// Annotations are matched by name, as Spring does, so that every library's @Nullable
	// counts.
	static boolean marksNullable(List<Annotation> annotations) {
		return annotations.stream().anyMatch((found) -> "Nullable".equals(found.annotationType().getSimpleName()));
	}

	// The member is the one that has this type, or has it as an argument.
	boolean forbidsNull(@Nullable AnnotatedMember member) {
		if (this.kotlin != null) {
			return !isNullable();
		}
		return marksNonNull(annotations())
				|| (!isNullable() && member != null && isNullMarked(member.getDeclaringClass()));
	}

	static boolean marksNonNull(List<Annotation> annotations) {
		// Bean Validation's NotNull counts only as a constraint, of the default group.
		return ConstraintKeywords.forbidNull(annotations) || annotations.stream()
			.map(Annotation::annotationType)
			.anyMatch((type) -> "NonNull".equalsIgnoreCase(type.getSimpleName()));
	}

	// JSpecify's scopes: the nearest of class, enclosing classes, package and module
	// decides.
	private static boolean isNullMarked(Class<?> owner) {
		return Stream
			.<AnnotatedElement>concat(Stream.<Class<?>>iterate(owner, Objects::nonNull, Class::getEnclosingClass),
					Stream.of(owner.getPackage(), owner.getModule()))
			.filter((scope) -> scope.isAnnotationPresent(NullMarked.class)
					|| scope.isAnnotationPresent(NullUnmarked.class))
			.findFirst()
			.filter((scope) -> scope.isAnnotationPresent(NullMarked.class))
			.isPresent();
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
