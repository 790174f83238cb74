package dev.geminitools.internal.binding;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

import jakarta.validation.ConstraintDeclarationException;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ElementKind;
import jakarta.validation.Path;
import jakarta.validation.ValidationException;
import jakarta.validation.Validator;
import jakarta.validation.executable.ExecutableValidator;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
import org.springframework.boot.validation.MessageInterpolatorFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.objenesis.SpringObjenesis;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.validation.beanvalidation.LocalValidatorFactoryBean;
import org.springframework.validation.beanvalidation.SpringConstraintValidatorFactory;

import dev.geminitools.internal.support.FailureKinds;

/**
 * Asks a Jakarta validator.
 */
final class BeanValidation implements Constraints {

	private static final Log logger = LogFactory.getLog(BeanValidation.class);

	private static final SpringObjenesis OBJENESIS = new SpringObjenesis();

	private final Supplier<Validator> validator;

	private final MethodTwins twins = new MethodTwins();

	BeanValidation(@Nullable AutowireCapableBeanFactory beanFactory) {
		this.validator = SingletonSupplier.of(() -> (beanFactory != null)
				? beanFactory.getBeanProvider(Validator.class).getIfUnique(() -> create(beanFactory)) : create(null));
	}

	private static Validator create(@Nullable AutowireCapableBeanFactory beanFactory) {
		LocalValidatorFactoryBean validator = new LocalValidatorFactoryBean();
		// Spring Boot's message interpolator works without an expression language on the
		// class path.
		validator.setMessageInterpolator(new MessageInterpolatorFactory().getObject());
		if (beanFactory != null) {
			validator.setConstraintValidatorFactory(new SpringConstraintValidatorFactory(beanFactory));
		}
		validator.afterPropertiesSet();
		return validator;
	}

	@Override
	public List<Broken> ofBean(Object bean) {
		return report(() -> this.validator.get().validate(bean));
	}

	@Override
	public List<Broken> ofParameters(Executable executable, @Nullable Object[] arguments) {
		ExecutableValidator executables = this.validator.get().forExecutables();
		if (executable instanceof Constructor<?> constructor) {
			return report(() -> executables.validateConstructorParameters(constructor, arguments));
		}
		return this.twins.of((Method) executable)
			.stream()
			.flatMap((twin) -> report(() -> executables
				.validateParameters(OBJENESIS.newInstance(twin.getDeclaringClass()), twin, arguments)).stream())
			.toList();
	}

	@Override
	public List<Broken> ofCall(Supplier<Object> target, Method method, @Nullable Object[] arguments) {
		if (Modifier.isStatic(method.getModifiers())) {
			return ofParameters(method, arguments);
		}
		try {
			return report(
					() -> this.validator.get().forExecutables().validateParameters(target.get(), method, arguments));
		}
		catch (ConstraintDeclarationException ex) {
			// The validator refuses a whole class for a fault in another method, or for a
			// constraint on an override. So the parameters are checked without the class.
			return ofParameters(method, arguments);
		}
	}

	// The application's code in a constraint may throw for a value, as a constructor may.
	private static List<Broken> report(Supplier<Set<? extends ConstraintViolation<?>>> validation) {
		try {
			return validation.get()
				.stream()
				.map(BeanValidation::broken)
				.sorted(Comparator.comparing((broken) -> broken.member() + broken.rest() + broken.message()))
				.toList();
		}
		catch (ValidationException ex) {
			if (ex.getClass() != ValidationException.class || ex.getCause() == null) {
				throw ex;
			}
			CheckFailures.requireAboutTheValue(ex.getCause(), "A constraint");
			if (FailureKinds.feedbackIn(ex) == null) {
				logger.warn("A constraint threw an exception, so its value is refused", ex);
			}
			return refusal(CheckFailures.reasonOf(ex,
					"could not be validated: " + NestedExceptionUtils.getMostSpecificCause(ex)));
		}
		catch (StackOverflowError ex) {
			// java.util.regex recurses for each repetition of a group, so a long value
			// can overflow the stack in a @Pattern.
			if (Stream.of(ex.getStackTrace())
				.noneMatch((frame) -> frame.getClassName().startsWith("java.util.regex."))) {
				throw ex;
			}
			return refusal("holds a text that is too long to check against its pattern");
		}
	}

	private static List<Broken> refusal(String message) {
		return List.of(new Broken(null, "", message, message, false));
	}

	private static Broken broken(ConstraintViolation<?> violation) {
		Object member = null;
		StringBuilder rest = new StringBuilder();
		String leaf = "";
		for (Path.Node node : violation.getPropertyPath()) {
			Object position = (node.getIndex() != null) ? node.getIndex() : node.getKey();
			if (position != null) {
				rest.append('/').append(position);
			}
			if (node.getKind() == ElementKind.PARAMETER) {
				member = node.as(Path.ParameterNode.class).getParameterIndex();
			}
			else if (node.getKind() == ElementKind.PROPERTY && member == null) {
				member = node.getName();
			}
			else if (node.getKind() == ElementKind.PROPERTY) {
				rest.append('/').append(node.getName());
			}
			if (node.getKind() == ElementKind.PROPERTY || node.getKind() == ElementKind.PARAMETER) {
				leaf = node.getName();
			}
			else if (node.getKind() == ElementKind.BEAN) {
				leaf = "";
			}
			else {
				leaf += "/" + position;
			}
		}
		return new Broken(member, rest.toString(), violation.getMessage(),
				List.of(System.identityHashCode(violation.getLeafBean()), leaf, violation.getMessage()),
				violation.getInvalidValue() == null);
	}

}
