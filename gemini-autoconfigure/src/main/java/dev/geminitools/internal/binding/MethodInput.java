package dev.geminitools.internal.binding;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.core.KotlinDetector;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedMethod;
import org.springframework.objenesis.SpringObjenesis;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.ToolSelectionException;
import dev.geminitools.internal.binding.AnnotatedSource.Fallback;
import dev.geminitools.internal.binding.KotlinSupport.KotlinParameter;

/**
 * The parameters of a {@code @Tool} method, from which its schema, its check and its
 * binding follow.
 */
public final class MethodInput {

	/**
	 * Gemini's arguments are always an object, so any other input travels in this
	 * property.
	 */
	public static final String WRAPPER_PROPERTY = "value";

	private final Method method;

	private final Class<?> owner;

	private final BindingMode mode;

	private final JavaTypes types;

	private final boolean suspends;

	private final List<Argument> parameters;

	private final Supplier<String> schema = SingletonSupplier.of(this::describe);

	MethodInput(Method method, Class<?> owner, BindingMode mode, JavaTypes types) {
		this.types = types;
		this.method = method;
		this.owner = owner;
		this.mode = mode;
		this.suspends = KotlinDetector.isSuspendingFunction(method);
		if (this.suspends && !Libraries.COROUTINES) {
			throw new ToolSelectionException(
					"The tool %s is a suspending function, which cannot be awaited without Kotlin's libraries for it."
						.formatted(ClassUtils.getQualifiedMethodName(method)),
					"Add kotlin-reflect and kotlinx-coroutines-reactor, or remove 'suspend'.");
		}
		// AnnotatedMethod also sees the parameter annotations of an interface's method.
		this.parameters = Arrays.stream(new AnnotatedMethod(method).getMethodParameters())
			.limit(method.getParameterCount() - (this.suspends ? 1 : 0))
			.map((parameter) -> argument(method, owner, parameter))
			.toList();
	}

	private static Argument argument(Method method, Class<?> owner, MethodParameter parameter) {
		int index = parameter.getParameterIndex();
		KotlinParameter kotlin = Libraries.isKotlin(method.getDeclaringClass()) ? KotlinSupport.parameter(method, index)
				: null;
		AnnotatedSource source = new AnnotatedSource(List.of(parameter.getParameterAnnotations()),
				new TypeUse(parameter.getParameter().getAnnotatedType(), (kotlin != null) ? kotlin.type() : null),
				(kotlin != null && kotlin.hasDefault()) ? Fallback.DEFAULT : Fallback.NONE);
		return new Argument(
				(kotlin != null && kotlin.name() != null) ? kotlin.name() : parameter.getParameter().getName(),
				JavaValues.typeOf(ResolvableType.forMethodParameter(method, index, owner)), source);
	}

	private static boolean isContext(Argument parameter) {
		return parameter.type() == ToolContext.class;
	}

	public String schema() {
		return this.schema.get();
	}

	private String describe() {
		return JavaTypeSchemas.of(this.types.binder(),
				this.parameters.stream().filter((parameter) -> !isContext(parameter)).toList());
	}

	// The instance is null for a bean that only a call may create.
	public List<String> violations(String json, @Nullable Object instance) {
		JsonNode arguments;
		try {
			arguments = JavaValues.parse(json);
		}
		catch (IllegalArgumentException ex) {
			return List.of(String.valueOf(ex.getMessage()));
		}
		ViolationLines lines = new ViolationLines();
		Violations violations = new Violations(arguments, this.types, lines);
		@Nullable Object[] values = new Object[this.method.getParameterCount()];
		Map<Object, String> given = new HashMap<>();
		boolean bound = true;
		for (int i = 0; i < this.parameters.size(); i++) {
			Argument parameter = this.parameters.get(i);
			JsonNode value = arguments.path(parameter.name());
			values[i] = JavaValues.absent(parameter.type());
			if (!isContext(parameter) && !parameter.takesDefault(value)) {
				try {
					values[i] = parameter.bind(value, this.types.binder(), this.mode);
					given.put(i, "/" + parameter.name());
					violations.visit(values[i], value, "/" + parameter.name(), parameter.isRequired());
				}
				catch (BindingException ex) {
					lines.add(ex);
					bound = false;
				}
			}
		}
		// The method's constraints are checked only if every argument was bound, because
		// a custom validator may not expect the null that an unbound one leaves.
		if (bound && !given.isEmpty()) {
			lines.add(this.types.constraints().ofCall(() -> subject(instance), this.method, values), "", given::get);
		}
		return lines.toList();
	}

	// A validator asks for the object only to learn its class.
	private Object subject(@Nullable Object instance) {
		if (instance != null && this.method.getDeclaringClass().isInstance(instance)) {
			return instance;
		}
		if (!Modifier.isAbstract(this.owner.getModifiers())) {
			return new SpringObjenesis().newInstance(this.owner);
		}
		ProxyFactory standIn = new ProxyFactory();
		standIn.setTargetClass(this.owner);
		return standIn.getProxy(this.owner.getClassLoader());
	}

	// The invocable argument is this method as the target's proxy declares it.
	public @Nullable Object invoke(Method invocable, Object target, String json, ToolContext context)
			throws ReflectiveOperationException {
		JsonNode arguments = JavaValues.parse(StringUtils.hasText(json) ? json : "{}");
		Assert.isTrue(arguments.isObject(), "The arguments must be a JSON object");
		Map<Integer, @Nullable Object> values = new LinkedHashMap<>();
		for (int i = 0; i < this.parameters.size(); i++) {
			Argument parameter = this.parameters.get(i);
			JsonNode value = arguments.path(parameter.name());
			if (isContext(parameter)) {
				values.put(i, context);
			}
			else if (!parameter.takesDefault(value)) {
				values.put(i, parameter.bindForCall(value, this.types.binder(), this.mode));
			}
		}
		if (this.suspends || values.size() < this.parameters.size()) {
			return KotlinSupport.call(this.method.getDeclaringClass().isInstance(target) ? this.method : invocable,
					target, values);
		}
		return invocable.invoke(target, values.values().toArray());
	}

}
