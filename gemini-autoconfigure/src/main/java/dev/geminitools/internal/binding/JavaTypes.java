package dev.geminitools.internal.binding;

import java.lang.reflect.Method;
import java.lang.reflect.Type;

import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
import tools.jackson.databind.json.JsonMapper;

/**
 * How one application's Java types are described, bound and validated.
 */
public final class JavaTypes {

	private static final JavaTypes STANDALONE = new JavaTypes(null);

	private final Constraints constraints;

	public JavaTypes(@Nullable AutowireCapableBeanFactory beanFactory) {
		this.constraints = Constraints.of(beanFactory);
	}

	// For a static factory method, which knows no application.
	public static JavaTypes standalone(Type type) {
		return STANDALONE;
	}

	// For a hand-written schema, whose author had Spring AI's own mapper in mind.
	public JavaTypes withPlainMapper() {
		return this;
	}

	public JsonMapper mapper() {
		return JavaValues.mapper();
	}

	public Constraints constraints() {
		return this.constraints;
	}

	public MethodInput input(Method method, Class<?> owner, Conventions conventions) {
		return new MethodInput(method, owner, conventions, this.constraints);
	}

	public ValueInput input(Type type, Conventions conventions) {
		return new ValueInput(type, conventions, this.constraints);
	}

}
