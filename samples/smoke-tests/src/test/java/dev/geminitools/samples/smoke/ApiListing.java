package dev.geminitools.samples.smoke;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.capability.Capability;

/**
 * Lists what a program can rely on, one fact a line, so that a compatible change only
 * adds lines.
 */
public final class ApiListing {

	private ApiListing() {
	}

	// Prints the listing for a release, given the names of its public types.
	public static void main(String[] typeNames) throws IOException {
		Stream.concat(settings(), Stream.of(typeNames).flatMap((name) -> type(name, false)))
			.forEach(System.out::println);
	}

	static Stream<String> settings() throws IOException {
		List<String> lines = new ArrayList<>();
		for (Resource metadata : new PathMatchingResourcePatternResolver()
			.getResources("classpath*:META-INF/spring-configuration-metadata.json")) {
			JsonMapper.shared()
				.readTree(metadata.getContentAsByteArray())
				.path("properties")
				.valueStream()
				.map((property) -> property.get("name").asString())
				.filter((name) -> name.startsWith("gemini-tools."))
				.forEach((name) -> lines.add("property " + name));
		}
		Stream.of(Capability.values()).forEach((flag) -> lines.add("flag " + flag.propertyName()));
		return lines.stream().sorted();
	}

	// A library's members differ by its version, so a release does not list them. They
	// can still stand in for an override that was removed.
	static Stream<String> type(String name, boolean withMembersFromLibraries) {
		if (!ClassUtils.isPresent(name, null) || !isPublic(ClassUtils.resolveClassName(name, null))) {
			return Stream.empty();
		}
		Class<?> type = ClassUtils.resolveClassName(name, null);
		Predicate<Member> listed = (member) -> withMembersFromLibraries
				|| (isOurs(member.getDeclaringClass()) && !member.isSynthetic());
		Stream<String> members = Stream
			.of(type.getFields(), type.getDeclaredConstructors(), type.getMethods(), type.getDeclaredMethods())
			.<Member>flatMap(Stream::of)
			.filter((member) -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
			.filter(listed)
			.map(ApiListing::describe);
		return Stream.concat(shape(type), members.distinct().sorted()).map((fact) -> name + " " + fact);
	}

	private static Stream<String> shape(Class<?> type) {
		List<String> facts = new ArrayList<>(List.of("is " + kind(type)));
		supertypes(type).filter(ApiListing::isPublic)
			.map((parent) -> "extends " + parent.getName())
			.distinct()
			.sorted()
			.forEach(facts::add);
		if (type.isRecord()) {
			facts.add("has the components "
					+ Stream.of(type.getRecordComponents()).map(RecordComponent::getName).toList());
		}
		if (!Modifier.isFinal(type.getModifiers()) && !type.isSealed() && !type.isEnum()) {
			facts.add("is open, and requires " + Stream.of(type.getMethods())
				.filter((method) -> Modifier.isAbstract(method.getModifiers()) && method.getDefaultValue() == null
						&& isOurs(method.getDeclaringClass()))
				.map(Method::getName)
				.sorted()
				.toList());
		}
		return facts.stream();
	}

	private static String kind(Class<?> type) {
		if (type.isInterface()) {
			return type.isAnnotation() ? "an annotation" : "an interface";
		}
		return Modifier.isAbstract(type.getModifiers()) ? "an abstract class" : "a class";
	}

	// Up to the first that is a library's.
	private static Stream<Class<?>> supertypes(Class<?> type) {
		return Stream.<Class<?>>concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
			.filter((parent) -> parent != Object.class)
			.flatMap(
					(parent) -> Stream.concat(Stream.of(parent), isOurs(parent) ? supertypes(parent) : Stream.empty()));
	}

	private static String describe(Member member) {
		String modifiers = Modifier
			.toString(member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC));
		if (member instanceof Method method) {
			return modifiers + " " + method.getGenericReturnType().getTypeName() + " " + method.getName()
					+ parameters(method);
		}
		if (member instanceof Constructor<?> constructor) {
			return modifiers + " new" + parameters(constructor);
		}
		return modifiers + " " + ((Field) member).getGenericType().getTypeName() + " " + member.getName();
	}

	private static String parameters(Executable executable) {
		Type[] thrown = executable.getGenericExceptionTypes();
		return "(" + names(executable.getGenericParameterTypes()) + (executable.isVarArgs() ? " varargs)" : ")")
				+ ((thrown.length > 0) ? " throws " + names(thrown) : "");
	}

	private static String names(Type[] types) {
		return Stream.of(types).map(Type::getTypeName).collect(Collectors.joining(", "));
	}

	private static boolean isPublic(Class<?> type) {
		return Modifier.isPublic(type.getModifiers());
	}

	private static boolean isOurs(Class<?> type) {
		return type.getName().startsWith("dev.geminitools.");
	}

}
