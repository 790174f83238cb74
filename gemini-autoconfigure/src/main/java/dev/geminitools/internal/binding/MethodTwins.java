package dev.geminitools.internal.binding;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import com.google.common.reflect.TypeToken;
import org.jspecify.annotations.Nullable;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.ClassWriter;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.Opcodes;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.asm.Type;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.ClassUtils;

/**
 * Copies a method's signature and annotations into a class of their own. A validator
 * passes over static methods, and refuses a class in which an override adds a constraint.
 * It takes the copy of either.
 */
final class MethodTwins {

	private final Map<Method, List<Method>> twins = new ConcurrentHashMap<>();

	// Returns one copy for each declaration of the method that has constraints.
	List<Method> of(Method method) {
		return this.twins.computeIfAbsent(method,
				(key) -> TypeToken.of(method.getDeclaringClass())
					.getTypes()
					.rawTypes()
					.stream()
					.flatMap((type) -> Stream.of(type.getDeclaredMethods()))
					.filter((other) -> other.equals(method) || overrides(method, other))
					.filter(ConstraintKeywords::anyOn)
					.map(MethodTwins::copy)
					.toList());
	}

	private static boolean overrides(Method method, Method other) {
		return !Modifier.isStatic(other.getModifiers()) && !other.isBridge() && other.getName().equals(method.getName())
				&& Arrays.equals(method.getParameterTypes(), IntStream.range(0, other.getParameterCount())
					.mapToObj((i) -> ResolvableType.forMethodParameter(other, i, method.getDeclaringClass()).toClass())
					.toArray());
	}

	private static Method copy(Method method) {
		Class<?> owner = method.getDeclaringClass();
		String variables = Stream.of(owner.getTypeParameters())
			.map((variable) -> variable.getName() + ":"
					+ Type.getDescriptor(ResolvableType.forType(variable).toClass()))
			.collect(Collectors.joining());
		ClassWriter twin = new ClassWriter(0);
		twin.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, Type.getInternalName(owner) + "$$Twin",
				variables.isEmpty() ? null : "<" + variables + ">Ljava/lang/Object;", "java/lang/Object", null);
		try (InputStream source = new ClassPathResource(ClassUtils.getClassFileName(owner), owner).getInputStream()) {
			new ClassReader(source).accept(new ClassVisitor(SpringAsmInfo.ASM_VERSION) {

				@Override
				public @Nullable MethodVisitor visitMethod(int access, String name, String descriptor,
						@Nullable String signature, String @Nullable [] exceptions) {
					// The copy is declared native, so that it needs no body.
					return (name.equals(method.getName()) && descriptor.equals(Type.getMethodDescriptor(method))) ? twin
						.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_NATIVE, name, descriptor, signature, null) : null;
				}

			}, ClassReader.SKIP_CODE);
			return new Loader(owner.getClassLoader()).define(twin.toByteArray())
				.getMethod(method.getName(), method.getParameterTypes());
		}
		catch (IOException | NoSuchMethodException ex) {
			throw new IllegalStateException("The constraints on the parameters of "
					+ ClassUtils.getQualifiedMethodName(method) + " cannot be checked without its class file", ex);
		}
	}

	private static final class Loader extends ClassLoader {

		Loader(ClassLoader parent) {
			super(parent);
		}

		Class<?> define(byte[] bytes) {
			return defineClass(null, bytes, 0, bytes.length);
		}

	}

}
