package dev.geminitools.internal.callback;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolCallResultConverter;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.ai.tool.support.ToolUtils;
import org.springframework.ai.util.json.schema.JsonSchemaGenerator;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.ResolvableType;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;

import dev.geminitools.internal.binding.BindingMode;
import dev.geminitools.internal.binding.JavaTypes;
import dev.geminitools.internal.binding.MethodInput;
import dev.geminitools.internal.binding.ValueInput;
import dev.geminitools.internal.result.ToolResults;
import dev.geminitools.internal.support.PrivateMembers;

/**
 * Makes one application's {@link JavaToolCallback}s: of an object that is passed to a
 * request, and of the callbacks that Spring AI has made for methods and functions. Each
 * method and type is described once.
 */
public final class JavaTools {

	// A ClassValue, so that an entry does not keep its class loader alive.
	private static final ClassValue<JavaTools> STANDALONE = new ClassValue<>() {

		@Override
		protected JavaTools computeValue(Class<?> type) {
			return new JavaTools(JavaTypes.standalone(type), () -> true);
		}

	};

	private final JavaTypes types;

	private final ToolResults results;

	private final Supplier<Boolean> checksArguments;

	private final Map<Class<?>, List<ToolMethod>> objects = new ConcurrentHashMap<>();

	private final Map<InputKey, MethodInput> methodInputs = new ConcurrentHashMap<>();

	private final Map<InputKey, ValueInput> valueInputs = new ConcurrentHashMap<>();

	// The schemas that Spring AI generates, by method or input type, to tell them from
	// hand-written ones.
	private final Map<Object, String> springAiSchemas = new ConcurrentHashMap<>();

	public JavaTools(JavaTypes types, Supplier<Boolean> checksArguments) {
		this.types = types;
		this.results = new ToolResults(types);
		this.checksArguments = SingletonSupplier.of(checksArguments);
	}

	// For a static factory method, which knows no application.
	public static JavaTools standalone(Class<?> type) {
		return STANDALONE.get(type);
	}

	public JavaTypes types() {
		return this.types;
	}

	public ToolResults results() {
		return this.results;
	}

	public boolean checksArguments() {
		return this.checksArguments.get();
	}

	public List<ToolCallback> of(Object target) {
		List<ToolMethod> methods = methodsOf(classOf(target));
		Assert.notEmpty(methods, () -> "No @Tool annotated methods found in " + target
				+ ". Pass an object that declares some, a ToolCallback or a ToolCallbackProvider.");
		return methods.stream().map((method) -> callback(method, target)).toList();
	}

	private static Class<?> classOf(Object target) {
		return AopUtils.isAopProxy(target) ? AopUtils.getTargetClass(target) : target.getClass();
	}

	private List<ToolMethod> methodsOf(Class<?> type) {
		return this.objects.computeIfAbsent(type, (key) -> ToolMethods.of(type)
			.stream()
			.map((method) -> new ToolMethod(ToolMethods.nameOf(method), ToolUtils.getToolDescription(method), method,
					inputOf(method, type, true), ToolMetadata.from(method), JavaToolCallback.Result.of(method)))
			.toList());
	}

	private ToolCallback callback(ToolMethod tool, Object target) {
		return new JavaToolCallback(this,
				new JavaToolDefinition(tool.name(), tool.description(), tool.input()::schema,
						(json) -> tool.input().violations(json, target)),
				tool.metadata(), BindingMode.SPRING_AI, tool.result(),
				new MethodInvoker(tool.method(), tool.input(), target));
	}

	// The callback that the starter shows and runs for this one, which may be itself.
	// With plainMapper, its arguments keep the names that Spring AI's own mapper gives
	// them.
	public ToolCallback adopt(ToolCallback callback, boolean plainMapper) {
		if (callback instanceof JavaToolCallback own) {
			return (own.madeBy() != this && own.invoker() instanceof MethodInvoker invoker && invoker.target() != null
					&& own.madeBy() == standalone(invoker.target().getClass()))
							? remake(invoker.method(), invoker.target(), own) : own;
		}
		Method method = MethodCallbacks.method(callback);
		if (method != null) {
			return adoptMethod(callback, method, MethodCallbacks.target(callback), plainMapper);
		}
		// A subclass of FunctionToolCallback is not replaced, because it may do more than
		// call its function.
		return (callback.getClass() == FunctionToolCallback.class) ? adoptFunction(callback, plainMapper)
				: adoptWrapper(callback);
	}

	// Spring AI's mapper binds the arguments inside a wrapper, so the check uses its
	// names.
	private ToolCallback adoptWrapper(ToolCallback wrapper) {
		ToolCallback inner = WrapperCallback.springAisCallbackIn(wrapper);
		if (inner == null || !(adopt(inner, true) instanceof JavaToolCallback checking)) {
			return wrapper;
		}
		ToolDefinition given = wrapper.getToolDefinition();
		return new WrapperCallback(wrapper, new JavaToolDefinition(given.name(), given.description(),
				given::inputSchema, checking.getToolDefinition()::violations));
	}

	// GeminiToolCallbacks.from knows neither the application's mapper nor its validator.
	private ToolCallback remake(Method method, Object target, ToolCallback standalone) {
		return methodsOf(classOf(target)).stream()
			.filter((tool) -> tool.method().equals(method))
			.findFirst()
			.map((tool) -> callback(tool, target))
			.orElse(standalone);
	}

	private ToolCallback adoptMethod(ToolCallback callback, Method method, @Nullable Object target,
			boolean plainMapper) {
		ToolDefinition given = callback.getToolDefinition();
		boolean generated = hasGeneratedSchema(given, method);
		MethodInput input = inputOf(method, (target != null) ? classOf(target) : method.getDeclaringClass(),
				generated && !plainMapper);
		ToolCallResultConverter converter = PrivateMembers.METHOD_CONVERTER.get(callback);
		return new JavaToolCallback(this,
				new JavaToolDefinition(given.name(), given.description(),
						generated ? input::schema : given::inputSchema, (json) -> input.violations(json, target)),
				callback.getToolMetadata(), BindingMode.SPRING_AI,
				new JavaToolCallback.Result(ResolvableType.forMethodReturnType(method), () -> converter),
				new MethodInvoker(method, input, target));
	}

	private boolean hasGeneratedSchema(ToolDefinition given, Method method) {
		return given.inputSchema()
			.equals(this.springAiSchemas.computeIfAbsent(method,
					(key) -> JsonSchemaGenerator.generateForMethodInput(method)));
	}

	private MethodInput inputOf(Method method, Class<?> owner, boolean ownMapper) {
		return this.methodInputs.computeIfAbsent(new InputKey(method, owner, ownMapper),
				(key) -> typesFor(ownMapper).input(method, owner, BindingMode.SPRING_AI));
	}

	private ToolCallback adoptFunction(ToolCallback callback, boolean plainMapper) {
		ToolDefinition given = callback.getToolDefinition();
		Type type = PrivateMembers.FUNCTION_INPUT.get(callback);
		boolean generated = given.inputSchema()
			.equals(this.springAiSchemas.computeIfAbsent(type, (key) -> JsonSchemaGenerator.generateForType(type)));
		ValueInput input = this.valueInputs.computeIfAbsent(new InputKey(type, Object.class, generated && !plainMapper),
				(key) -> typesFor(key.ownMapper()).input(type, BindingMode.SPRING_AI));
		ToolCallResultConverter converter = PrivateMembers.FUNCTION_CONVERTER.get(callback);
		return new JavaToolCallback(this,
				new JavaToolDefinition(given.name(), given.description(),
						generated ? input::schema : given::inputSchema, input::violations),
				callback.getToolMetadata(), BindingMode.SPRING_AI,
				new JavaToolCallback.Result(ResolvableType.NONE, () -> converter),
				(json, context) -> () -> PrivateMembers.FUNCTION.get(callback).apply(input.bind(json), context));
	}

	private JavaTypes typesFor(boolean ownMapper) {
		return ownMapper ? this.types : this.types.withPlainMapper();
	}

	// Where the list has all of Spring AI's callbacks for an object, unchanged, this
	// sorts them as of(target) does. With mayAdd it also adds the methods that Spring AI
	// passed over. That is for a ChatClient, whose tools(object) made the callbacks; any
	// other list is the application's choice.
	public List<ToolCallback> complete(List<ToolCallback> tools, boolean mayAdd) {
		IdentityHashMap<Object, Map<Method, ToolCallback>> byTarget = new IdentityHashMap<>();
		for (ToolCallback tool : tools) {
			Object target = MethodCallbacks.target(tool);
			if (target != null) {
				byTarget.computeIfAbsent(target, (key) -> new HashMap<>())
					.putIfAbsent(MethodCallbacks.method(tool), tool);
			}
		}
		List<ToolCallback> completed = byTarget.isEmpty() ? tools : new ArrayList<>(tools);
		byTarget.forEach((target, given) -> complete(completed, target, given, mayAdd));
		return completed;
	}

	private void complete(List<ToolCallback> tools, Object target, Map<Method, ToolCallback> given, boolean mayAdd) {
		Class<?> type = classOf(target);
		List<ToolMethod> methods = methodsOf(type);
		List<ToolMethod> expected = methods.stream()
			.filter((tool) -> ToolMethods.isFoundBySpringAi(tool.method(), type))
			.toList();
		if (expected.size() != given.size()
				|| !expected.stream().allMatch((tool) -> tool.isGivenAs(given.get(tool.method())))) {
			return;
		}
		int place = given.values().stream().mapToInt(tools::indexOf).min().orElseThrow();
		tools.removeAll(new HashSet<>(given.values()));
		Set<String> taken = (methods.size() > given.size())
				? tools.stream().map((tool) -> tool.getToolDefinition().name()).collect(Collectors.toSet()) : Set.of();
		tools.addAll(place,
				methods.stream()
					.filter((tool) -> given.containsKey(tool.method()) || (mayAdd && !taken.contains(tool.name())))
					.map((tool) -> given.containsKey(tool.method()) ? given.get(tool.method()) : callback(tool, target))
					.toList());
	}

	private record InputKey(Object source, Class<?> owner, boolean ownMapper) {
	}

	private record ToolMethod(String name, String description, Method method, MethodInput input, ToolMetadata metadata,
			JavaToolCallback.Result result) {

		boolean isGivenAs(@Nullable ToolCallback callback) {
			return callback != null && callback.getToolDefinition().name().equals(this.name)
					&& callback.getToolDefinition().description().equals(this.description);
		}

	}

}
