package dev.geminitools.internal.support;

import java.lang.reflect.Field;
import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;

/**
 * A field of Spring AI or the SDK that has no accessor.
 *
 * @param <T> the type of its value
 * @param field the field, made accessible
 */
public record PrivateField<T>(Field field) {

	public static <T> PrivateField<T> of(Class<?> owner, String name) {
		Field field = ReflectionUtils.findField(owner, name);
		Assert.state(field != null, () -> "The starter does not support this version of " + owner.getName()
				+ ", which has no field '" + name + "'");
		ReflectionUtils.makeAccessible(field);
		return new PrivateField<>(field);
	}

	public T get(Object owner) {
		return Objects.requireNonNull(find(owner));
	}

	// Whoever named the field has stated its type.
	@SuppressWarnings("unchecked")
	public @Nullable T find(Object owner) {
		return (T) ReflectionUtils.getField(this.field, owner);
	}

}
