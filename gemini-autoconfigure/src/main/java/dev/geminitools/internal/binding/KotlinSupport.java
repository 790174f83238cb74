package dev.geminitools.internal.binding;

import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

import kotlin.reflect.KClass;
import kotlin.reflect.KFunction;
import kotlin.reflect.KParameter;
import kotlin.reflect.KProperty;
import kotlin.reflect.KType;
import kotlin.reflect.KTypeProjection;
import kotlin.reflect.full.KCallables;
import kotlin.reflect.full.KClasses;
import kotlin.reflect.jvm.KCallablesJvm;
import kotlin.reflect.jvm.ReflectJvmMapping;
import kotlinx.coroutines.Dispatchers;
import kotlinx.coroutines.reactor.MonoKt;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Reads and calls Kotlin code. Only reached for a class of which
 * {@link Libraries#isKotlin} is true.
 */
final class KotlinSupport {

	private KotlinSupport() {
	}

	static boolean isNullable(Object type) {
		return ((KType) type).isMarkedNullable();
	}

	static @Nullable Object content(Object type) {
		List<KTypeProjection> arguments = ((KType) type).getArguments();
		return arguments.isEmpty() ? null : arguments.get(arguments.size() - 1).getType();
	}

	static @Nullable Object typeOf(Field field) {
		KProperty<?> property = ReflectJvmMapping.getKotlinProperty(field);
		return (property != null) ? property.getReturnType() : null;
	}

	static @Nullable KotlinParameter parameter(Executable executable, int index) {
		KFunction<?> function = (executable instanceof Method method) ? ReflectJvmMapping.getKotlinFunction(method)
				: constructorOf((Constructor<?>) executable);
		List<KParameter> parameters = (function != null) ? valueParameters(function) : List.of();
		if (index >= parameters.size()) {
			return null;
		}
		KParameter parameter = parameters.get(index);
		return new KotlinParameter(parameter.getName(), parameter.getType(), parameter.isOptional(),
				parameter.getAnnotations());
	}

	// A constructor with a value class among its parameters has a synthetic twin with one
	// more parameter, and Kotlin's reflection knows only that twin.
	private static @Nullable KFunction<?> constructorOf(Constructor<?> constructor) {
		int count = constructor.getParameterCount();
		return Stream
			.concat(Stream.of(constructor),
					Stream.of(constructor.getDeclaringClass().getDeclaredConstructors())
						.filter((twin) -> twin.isSynthetic() && twin.getParameterCount() == count + 1
								&& Arrays.equals(twin.getParameterTypes(), 0, count, constructor.getParameterTypes(), 0,
										count)))
			.<@Nullable KFunction<?>>map(ReflectJvmMapping::getKotlinFunction)
			.filter(Objects::nonNull)
			.findFirst()
			.orElse(null);
	}

	private static List<KParameter> valueParameters(KFunction<?> function) {
		return function.getParameters()
			.stream()
			.filter((parameter) -> parameter.getKind() != KParameter.Kind.INSTANCE)
			.toList();
	}

	// A parameter whose index is not in the map gets its default.
	static @Nullable Object call(Method method, Object target, Map<Integer, @Nullable Object> values) {
		KFunction<?> function = Objects.requireNonNull(ReflectJvmMapping.getKotlinFunction(method));
		KCallablesJvm.setAccessible(function, true);
		Map<KParameter, @Nullable Object> arguments = new HashMap<>();
		KParameter instance = KCallables.getInstanceParameter(function);
		if (instance != null) {
			arguments.put(instance, target);
		}
		List<KParameter> parameters = valueParameters(function);
		values.forEach((index, value) -> arguments.put(parameters.get(index), boxed(parameters.get(index), value)));
		return function.isSuspend() ? Coroutines.start(function, arguments) : function.callBy(arguments);
	}

	// The JVM method takes the content of a value class, while Kotlin's reflection takes
	// an instance of the class.
	private static @Nullable Object boxed(KParameter parameter, @Nullable Object value) {
		if (value != null && parameter.getType().getClassifier() instanceof KClass<?> type && type.isValue()
				&& !type.isInstance(value)) {
			KFunction<?> constructor = Objects.requireNonNull(KClasses.getPrimaryConstructor(type));
			KCallablesJvm.setAccessible(constructor, true);
			return constructor.call(value);
		}
		return value;
	}

	record KotlinParameter(@Nullable String name, Object type, boolean hasDefault, List<Annotation> annotations) {
	}

	// A class of its own, because kotlinx.coroutines may be absent where Kotlin is
	// present.
	private static final class Coroutines {

		static Mono<Object> start(KFunction<?> function, Map<KParameter, @Nullable Object> arguments) {
			return MonoKt
				.<Object>mono(Dispatchers.getUnconfined(),
						(scope, continuation) -> KCallables.callSuspendBy(function, arguments, continuation))
				.onErrorMap(InvocationTargetException.class, InvocationTargetException::getTargetException);
		}

	}

}
