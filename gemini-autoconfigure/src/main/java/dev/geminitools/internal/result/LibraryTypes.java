package dev.geminitools.internal.result;

import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Knows the classes of the JDK and of frameworks that must not be written by their
 * getters, which expose internals and can have side effects.
 */
final class LibraryTypes {

	private static final List<String> MACHINERY = List.of("java.", "javax.", "jdk.", "sun.", "com.sun.", "jakarta.",
			"org.springframework.", "org.hibernate.", "reactor.", "kotlinx.", "io.netty.", "io.micrometer.", "okhttp3.",
			"okio.", "org.apache.catalina.", "org.apache.http.", "org.apache.hc.", "com.zaxxer.", "com.fasterxml.",
			"tools.jackson.", "com.google.protobuf.", "com.google.common.", "org.jooq.impl.");

	// Packages and classes within MACHINERY that are plain data.
	private static final List<String> DATA = List.of("org.springframework.ai.", "org.springframework.data.domain.",
			"org.springframework.data.geo.", "org.springframework.data.history.", "org.springframework.data.util.Pair",
			"org.springframework.data.web.PagedModel", "org.springframework.data.mongodb.core.geo.",
			"org.springframework.data.elasticsearch.core.", "org.springframework.hateoas.",
			"org.springframework.http.ProblemDetail", "org.springframework.boot.actuate.",
			"org.springframework.boot.health.", "org.springframework.boot.info.",
			"org.springframework.security.core.authority.", "reactor.util.function.", "java.awt.Color",
			"java.util.IntSummaryStatistics", "java.util.LongSummaryStatistics", "java.util.DoubleSummaryStatistics");

	// Types whose every subtype is machinery, an application's too.
	private static final Set<String> HANDLES = Set.of("java.io.OutputStream", "java.io.Writer",
			"java.nio.channels.Channel", "java.sql.Wrapper", "java.lang.Thread", "java.lang.ClassLoader",
			"java.util.concurrent.Executor", "java.util.concurrent.Callable", "jakarta.persistence.EntityManager",
			"jakarta.persistence.EntityManagerFactory", "jakarta.persistence.Query", "jakarta.servlet.ServletRequest",
			"jakarta.servlet.ServletResponse", "org.springframework.aop.framework.Advised",
			"kotlin.sequences.Sequence");

	private LibraryTypes() {
	}

	// A JDK proxy, such as a repository's projection, is data although its class is in
	// one of the JDK's packages.
	static boolean isMachinery(Class<?> type) {
		if (type.isSynthetic() || namesOf(type).stream().anyMatch(HANDLES::contains)) {
			return true;
		}
		String name = type.getName();
		return !type.isRecord() && !Proxy.isProxyClass(type) && type != Object.class
				&& MACHINERY.stream().anyMatch(name::startsWith) && DATA.stream().noneMatch(name::startsWith);
	}

	// The names of the type and all its supertypes.
	static Set<String> namesOf(Class<?> type) {
		Set<String> names = new HashSet<>();
		names.add(type.getName());
		Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
			.forEach((supertype) -> names.addAll(namesOf(supertype)));
		return names;
	}

}
