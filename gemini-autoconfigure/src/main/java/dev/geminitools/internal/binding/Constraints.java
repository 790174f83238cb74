package dev.geminitools.internal.binding;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;

/**
 * Bean Validation, or nothing where the application has no validator.
 */
public interface Constraints {

	/**
	 * Finds no fault.
	 */
	Constraints NONE = new Constraints() {
	};

	/**
	 * Use the application's validator. Nothing is created before the first check.
	 * @param beanFactory where to look for it, and for what custom constraints depend on
	 * @return the constraints
	 */
	static Constraints of(@Nullable AutowireCapableBeanFactory beanFactory) {
		return Libraries.VALIDATOR ? new BeanValidation(beanFactory) : NONE;
	}

	default List<Broken> ofBean(Object bean) {
		return List.of();
	}

	// For a constructor, a factory method or a setter.
	default List<Broken> ofParameters(Executable executable, @Nullable Object[] arguments) {
		return List.of();
	}

	default List<Broken> ofCall(Supplier<Object> target, Method method, @Nullable Object[] arguments) {
		return List.of();
	}

	/**
	 * A constraint that does not hold.
	 *
	 * @param member the name of the property or the index of the parameter that leads to
	 * the value; {@code null} if the fault is with the whole
	 * @param rest the pointer from there on
	 * @param message what is wrong
	 * @param identity equal for two reports of one fault, as cascading makes them
	 * @param isNull whether the value is {@code null}
	 */
	record Broken(@Nullable Object member, String rest, String message, Object identity, boolean isNull) {
	}

}
