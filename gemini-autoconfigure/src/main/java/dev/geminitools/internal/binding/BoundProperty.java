package dev.geminitools.internal.binding;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedMethod;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.util.NameTransformer;

import dev.geminitools.internal.binding.AnnotatedSource.Fallback;
import dev.geminitools.internal.binding.KotlinSupport.KotlinParameter;

/**
 * A property that Jackson binds.
 *
 * @param name its name in JSON
 * @param javaName its name in the source
 * @param type the type that Jackson reads for it
 * @param mutator the parameter, setter or field that takes the value
 * @param field the field that keeps the value, whether Jackson sees it or not
 * @param source what the source says of it
 */
record BoundProperty(String name, String javaName, JavaType type, AnnotatedMember mutator, @Nullable Field field,
		AnnotatedSource source) {

	static BoundProperty of(BeanPropertyDefinition definition, JavaType type, AnnotatedMember mutator,
			List<Field> fields) {
		String javaName = definition.getInternalName();
		Field field = fieldOf(javaName, fields);
		if (field == null && mutator instanceof AnnotatedParameter parameter) {
			field = fieldOf(reflect(parameter).getName(), fields);
		}
		Method getter = definition.hasGetter() ? definition.getGetter().getAnnotated() : null;
		// A creator may take a string for a field of another type, with rules of its own.
		Field same = (field != null && ClassUtils.isAssignable(field.getType(), type.getRawClass())) ? field : null;
		List<Annotation> foreign = Stream
			.<AnnotatedElement>concat(Stream.ofNullable(field).filter((found) -> same == null),
					Stream.ofNullable(getter)
						.filter((found) -> !ClassUtils.isAssignable(found.getReturnType(), type.getRawClass())))
			.flatMap((member) -> Stream.of(member.getAnnotations()))
			.toList();
		List<Annotation> annotations = Stream
			.of(mutator.annotations(), Stream.ofNullable(same).flatMap((found) -> Stream.of(found.getAnnotations())),
					Stream.ofNullable(getter).flatMap((found) -> Stream.of(found.getAnnotations())))
			.flatMap(Function.identity())
			.filter((annotation) -> !(foreign.contains(annotation) && ConstraintKeywords.limitsValue(annotation)))
			.distinct()
			.toList();
		return new BoundProperty(definition.getName(), javaName, type, mutator, field,
				declare(annotations, mutator, same));
	}

	// Jackson does not link 'isOn' to setOn, nor 'mName' to setName, and the field is
	// where their annotations are.
	private static @Nullable Field fieldOf(String name, List<Field> fields) {
		Stream<Field> exact = fields.stream().filter((field) -> field.getName().equals(name));
		Stream<Field> similar = Stream.of("", "is", "m", "_")
			.flatMap((prefix) -> fields.stream().filter((field) -> field.getName().equalsIgnoreCase(prefix + name)));
		return Stream.concat(exact, similar).findFirst().orElse(null);
	}

	private static AnnotatedSource declare(List<Annotation> annotations, AnnotatedMember mutator,
			@Nullable Field field) {
		AnnotatedType written = (field != null) ? field.getAnnotatedType() : null;
		boolean kotlin = Libraries.isKotlin(mutator.getDeclaringClass());
		if (mutator instanceof AnnotatedParameter parameter) {
			KotlinParameter kotlinParameter = kotlin
					? KotlinSupport.parameter((Executable) parameter.getMember(), parameter.getIndex()) : null;
			boolean hasDefault = kotlinParameter != null && kotlinParameter.hasDefault() && Libraries.JACKSON_KOTLIN;
			AnnotatedType own = reflect(parameter).getAnnotatedType();
			List<Annotation> inKotlin = (kotlinParameter != null) ? kotlinParameter.annotations() : List.of();
			return new AnnotatedSource(Stream.concat(inKotlin.stream(), annotations.stream()).distinct().toList(),
					new TypeUse((written != null && own.getAnnotations().length == 0) ? written : own,
							(kotlinParameter != null) ? kotlinParameter.type() : null),
					hasDefault ? Fallback.DEFAULT : Fallback.NONE);
		}
		if (field != null) {
			return new AnnotatedSource(annotations, new TypeUse(written, kotlin ? KotlinSupport.typeOf(field) : null),
					kotlin ? Fallback.DEFAULT : Fallback.NONE);
		}
		if (mutator instanceof AnnotatedMethod setter && setter.getParameterCount() == 1) {
			Parameter parameter = setter.getAnnotated().getParameters()[0];
			return new AnnotatedSource(
					Stream.concat(annotations.stream(), Stream.of(parameter.getAnnotations())).toList(),
					new TypeUse(parameter.getAnnotatedType(), null), Fallback.UNSET);
		}
		return new AnnotatedSource(annotations, TypeUse.UNKNOWN, Fallback.UNSET);
	}

	private static Parameter reflect(AnnotatedParameter parameter) {
		return ((Executable) parameter.getMember()).getParameters()[parameter.getIndex()];
	}

	// Null unless the property is @JsonUnwrapped.
	@Nullable NameTransformer unwrappedNames(NameTransformer owner) {
		JsonUnwrapped unwrapped = this.mutator.getAnnotation(JsonUnwrapped.class);
		return (unwrapped != null && unwrapped.enabled()) ? NameTransformer.chainedTransformer(owner,
				NameTransformer.simpleTransformer(unwrapped.prefix(), unwrapped.suffix())) : null;
	}

	boolean isHidden() {
		Schema swagger = this.source.get(Schema.class);
		return swagger != null && swagger.hidden();
	}

	boolean isRequired() {
		return this.source.isRequired(this.type.getRawClass());
	}

	boolean isNullable() {
		return this.source.isNullable(this.type.getRawClass());
	}

	boolean forbidsNull() {
		JsonSetter setter = this.source.get(JsonSetter.class);
		return this.type.isPrimitive() || (setter != null && setter.nulls() == Nulls.FAIL)
				|| TypeUse.marksNonNull(this.source.annotations()) || this.source.use().forbidsNull(this.mutator);
	}

	boolean hasOwnDeserializer() {
		JsonDeserialize reader = this.source.get(JsonDeserialize.class);
		return reader != null && (reader.using() != ValueDeserializer.None.class
				|| reader.contentUsing() != ValueDeserializer.None.class);
	}

	// A property that no creator takes gets an index after all the others.
	int creatorIndex() {
		return (this.mutator instanceof AnnotatedParameter parameter) ? parameter.getIndex() : Integer.MAX_VALUE;
	}

	// Which parameter took the value, or -1 if none did that has constraints of its own.
	int parameterIndex(boolean given) {
		if (this.mutator instanceof AnnotatedParameter parameter) {
			boolean component = this.field != null && parameter.getDeclaringClass().isRecord()
					&& this.field.getAnnotatedType().equals(reflect(parameter).getAnnotatedType())
					&& List.of(this.field.getAnnotations()).containsAll(List.of(reflect(parameter).getAnnotations()));
			return component ? -1 : parameter.getIndex();
		}
		boolean setter = this.mutator instanceof AnnotatedMethod method && method.getParameterCount() == 1;
		return (setter && (given || isRequired())) ? 0 : -1;
	}

	boolean hasJavaName(Object name) {
		return name.equals(this.javaName) || (this.field != null && name.equals(this.field.getName()));
	}

	// Whether read() returns the value that Jackson bound, and not one that a creator or
	// a setter made of it.
	boolean keepsItsValue() {
		return this.field != null && ClassUtils.isAssignable(this.field.getType(), this.type.getRawClass())
				&& this.field.trySetAccessible();
	}

	@Nullable Object read(Object bean) {
		return (this.field != null && this.field.trySetAccessible()) ? ReflectionUtils.getField(this.field, bean)
				: null;
	}

}
