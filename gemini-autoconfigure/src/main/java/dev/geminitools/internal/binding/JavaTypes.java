package dev.geminitools.internal.binding;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.AutowireCapableBeanFactory;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.json.JsonMapper;

/**
 * How one application's Java types are described, bound and validated. It owns every
 * cache that holds the application's classes, so that they go when the application does.
 */
public final class JavaTypes {

	private final JsonBinder binder;

	private final Constraints constraints;

	private final Supplier<JavaTypes> plain;

	private final AcceptedAnswers accepted = new AcceptedAnswers();

	private final Map<Type, AnswerType> answers = new ConcurrentHashMap<>();

	public JavaTypes(@Nullable AutowireCapableBeanFactory beanFactory) {
		this(beanFactory, (mapper) -> {
		});
	}

	// Nothing is looked up before the first type is described.
	public JavaTypes(@Nullable AutowireCapableBeanFactory beanFactory, Consumer<JsonMapper.Builder> customizer) {
		this(new JsonBinder(
				() -> (beanFactory != null) ? beanFactory.getBeanProvider(JsonMapper.class).getIfUnique() : null,
				customizer), Constraints.of(beanFactory), beanFactory == null);
	}

	private JavaTypes(JsonBinder binder, Constraints constraints, boolean isPlain) {
		this.binder = binder;
		this.constraints = constraints;
		this.plain = SingletonSupplier.of(() -> isPlain ? this : new JavaTypes(new JsonBinder(() -> null, (mapper) -> {
		}), constraints, true));
	}

	// For GeminiOutputConverters and other static factory methods, which have no
	// application context.
	public static JavaTypes standalone(Type type) {
		return StandaloneTypes.of(type);
	}

	// For a hand-written schema, whose author had Spring AI's own mapper in mind.
	public JavaTypes withPlainMapper() {
		return this.plain.get();
	}

	public JsonMapper mapper() {
		return this.binder.mapper();
	}

	AcceptedAnswers accepted() {
		return this.accepted;
	}

	JsonBinder binder() {
		return this.binder;
	}

	public Constraints constraints() {
		return this.constraints;
	}

	public MethodInput input(Method method, Class<?> owner, BindingMode mode) {
		return new MethodInput(method, owner, mode, this);
	}

	public ValueInput input(Type type, BindingMode mode) {
		return new ValueInput(type, mode, this);
	}

	public AnswerType answer(Type type) {
		return this.answers.computeIfAbsent(type, (key) -> new AnswerType(type, this));
	}

}
