package dev.geminitools.internal.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

import dev.geminitools.error.ModelFeedbackException;

/**
 * Tells an exception that the application wrote, which the model may read, from a failure
 * of infrastructure, whose message can hold SQL, addresses, paths and keys.
 */
public final class FailureKinds {

	private static final List<Class<? extends Throwable>> INFRASTRUCTURE = List.of(Error.class, IOException.class,
			UncheckedIOException.class, NullPointerException.class, ClassCastException.class,
			IndexOutOfBoundsException.class, ConcurrentModificationException.class, ReflectiveOperationException.class,
			TimeoutException.class, RejectedExecutionException.class);

	// Packages whose exceptions count as infrastructure. They are given by name, since
	// none of these libraries need be present.
	private static final List<String> LIBRARIES = List.of("java.io.", "java.net.", "java.nio.", "java.rmi.",
			"java.security.", "java.sql.", "javax.", "jakarta.", "sun.", "com.sun.", "jdk.internal.net.",
			"org.springframework.", "org.hibernate.", "org.eclipse.", "org.apache.", "org.jooq.", "org.jdbi.",
			"org.mybatis.", "org.jetbrains.exposed.", "com.querydsl.", "com.zaxxer.", "org.h2.", "org.postgresql.",
			"org.mariadb.", "com.mysql.", "oracle.", "io.r2dbc.", "com.mongodb.", "org.bson.", "org.neo4j.",
			"com.datastax.", "com.couchbase.", "com.hazelcast.", "redis.clients.", "io.lettuce.", "org.redisson.",
			"co.elastic.", "org.elasticsearch.", "org.opensearch.", "com.rabbitmq.", "io.nats.", "io.netty.",
			"reactor.", "io.grpc.", "io.ktor.", "io.vertx.", "okhttp3.", "retrofit2.", "feign.", "org.glassfish.",
			"io.github.resilience4j.", "io.modelcontextprotocol.", "software.amazon.", "com.amazonaws.", "io.awspring.",
			"com.azure.", "com.microsoft.", "com.google.", "io.minio.", "io.fabric8.", "io.kubernetes.", "com.stripe.",
			"com.twilio.", "com.slack.", "com.openai.", "com.anthropic.", "tools.jackson.", "com.fasterxml.",
			"org.xml.", "org.yaml.");

	// A library's exceptions that are made to be shown to the caller.
	private static final Set<String> FOR_THE_CALLER = Set.of("org.springframework.web.ErrorResponseException",
			"org.springframework.security.access.AccessDeniedException",
			"org.springframework.security.authentication.AuthenticationCredentialsNotFoundException",
			"org.springframework.validation.method.MethodValidationException",
			"jakarta.validation.ConstraintViolationException");

	// A library's exceptions that applications throw or extend with messages of their
	// own.
	private static final Set<String> BORROWED = Set.of("jakarta.persistence.EntityNotFoundException",
			"jakarta.validation.ValidationException", "org.springframework.core.NestedRuntimeException",
			"org.springframework.core.NestedCheckedException");

	// These classes throw on behalf of their caller, so their stack frames are skipped.
	private static final Set<String> ASSERTIONS = Set.of("org.springframework.util.Assert",
			"com.google.common.base.Preconditions", "org.apache.commons.lang3.Validate");

	// These exceptions only carry their cause across a thread, a proxy or a method
	// signature.
	private static final Set<String> CARRIERS = Set.of("java.util.concurrent.ExecutionException",
			"java.util.concurrent.CompletionException", "java.lang.reflect.InvocationTargetException",
			"java.lang.reflect.UndeclaredThrowableException", "reactor.core.Exceptions$ReactiveException",
			"org.springframework.ai.tool.execution.ToolExecutionException");

	private FailureKinds() {
	}

	// One technical exception anywhere among the causes is enough, because a wrapper's
	// message often repeats that of its cause.
	public static boolean isInfrastructure(Throwable failure) {
		return feedbackIn(failure) == null && chainOf(failure).stream().anyMatch(FailureKinds::isTechnical);
	}

	public static @Nullable ModelFeedbackException feedbackIn(Throwable failure) {
		for (Throwable link : chainOf(failure)) {
			if (link instanceof ModelFeedbackException feedback) {
				return feedback;
			}
		}
		return null;
	}

	private static List<Throwable> chainOf(Throwable failure) {
		List<Throwable> chain = new ArrayList<>();
		for (Throwable link = failure; link != null && !chain.contains(link); link = link.getCause()) {
			chain.add(link);
		}
		return chain;
	}

	private static boolean isTechnical(Throwable failure) {
		List<String> types = Stream.<Class<?>>iterate(failure.getClass(), Objects::nonNull, Class::getSuperclass)
			.map(Class::getName)
			.toList();
		if (CARRIERS.contains(types.get(0)) || types.stream().anyMatch(FOR_THE_CALLER::contains)) {
			return false;
		}
		return INFRASTRUCTURE.stream().anyMatch((type) -> type.isInstance(failure))
				|| types.stream().takeWhile((type) -> !BORROWED.contains(type)).anyMatch(FailureKinds::isOfLibrary)
				|| isThrownByLibrary(failure);
	}

	// Libraries throw IllegalArgumentException and IllegalStateException too, so the top
	// stack frame decides.
	private static boolean isThrownByLibrary(Throwable failure) {
		String type = failure.getClass().getName();
		// An exception class of the application's is never a library's, even when Reactor
		// calls its constructor and so is the top frame.
		return (type.startsWith("java.") || BORROWED.contains(type)) && Stream.of(failure.getStackTrace())
			.map(StackTraceElement::getClassName)
			.dropWhile(ASSERTIONS::contains)
			.limit(1)
			.anyMatch(FailureKinds::isOfLibrary);
	}

	private static boolean isOfLibrary(String className) {
		return LIBRARIES.stream().anyMatch(className::startsWith);
	}

}
