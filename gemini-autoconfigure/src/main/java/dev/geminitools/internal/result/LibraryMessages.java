package dev.geminitools.internal.result;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.springframework.util.ClassUtils;

/**
 * Tells from stack traces whether the JDK or an unknown library wrote an exception's
 * message, which may then quote its input. The application is the code that shares its
 * root package, such as {@code com.acme}, with the tool.
 */
final class LibraryMessages {

	private static final List<String> PLATFORM = List.of("java.", "javax.", "jdk.", "sun.", "com.sun.", "kotlin.");

	// These stand between the starter and a tool's code. FailureKinds judges what they
	// throw.
	private static final List<String> FRAMEWORKS = List.of("org.springframework.", "reactor.", "kotlinx.", "jakarta.",
			"org.hibernate.", "tools.jackson.", "io.micrometer.", "io.github.resilience4j.");

	// These throw the message that their caller gives them.
	private static final Set<String> ASSERTIONS = Set.of("org.springframework.util.Assert",
			"com.google.common.base.Preconditions", "com.google.common.base.Verify",
			"org.apache.commons.lang3.Validate");

	private static final List<String> TOOL_CALLERS = List.of("dev.geminitools.internal.",
			"dev.geminitools.tool.MethodTools", "dev.geminitools.tool.FunctionTools", "org.springframework.ai.tool.");

	// Unrelated projects share these two segments.
	private static final List<String> SHARED_ROOTS = List.of("io.github.", "com.github.", "io.gitlab.", "uk.co.",
			"br.com.", "au.com.", "jp.co.");

	// Causes can form a cycle.
	private static final int MAX_CAUSES = 20;

	private LibraryMessages() {
	}

	// An application's message may have a library's exception as its cause, unless it
	// repeats that exception's message.
	static boolean areQuotedBy(Throwable failure) {
		String shown = Objects.requireNonNullElse(failure.getMessage(), "");
		return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
			.limit(MAX_CAUSES)
			.anyMatch((link) -> hasOwnMessage(link) && shown.contains(link.getMessage()) && isMadeByLibrary(link));
	}

	// A CompletionException and its like only repeat their cause.
	private static boolean hasOwnMessage(Throwable failure) {
		String message = failure.getMessage();
		Throwable cause = failure.getCause();
		return message != null && !message.isBlank()
				&& (cause == null || !(message.equals(cause.toString()) || message.equals(cause.getMessage())));
	}

	private static boolean isMadeByLibrary(Throwable failure) {
		List<String> frames = Stream.of(failure.getStackTrace())
			.map(StackTraceElement::getClassName)
			.dropWhile(ASSERTIONS::contains)
			.toList();
		if (frames.isEmpty() || isIn(FRAMEWORKS, frames.get(0)) || isIn(TOOL_CALLERS, frames.get(0))) {
			return false;
		}
		String type = failure.getClass().getName();
		if (isIn(PLATFORM, frames.get(0))) {
			// orElseThrow(NoRoomException::new) has Optional as its first frame.
			return isIn(PLATFORM, type);
		}
		String application = rootOf(toolIn(frames));
		return !rootOf(frames.get(0)).equals(application) && !rootOf(type).equals(application);
	}

	// The outermost class that ran for the tool. A trace from another thread does not
	// show where the tool begins, so there it is the last before the JDK or a framework.
	private static String toolIn(List<String> frames) {
		boolean onToolsThread = frames.stream().anyMatch((frame) -> isIn(TOOL_CALLERS, frame));
		return frames.stream()
			.takeWhile((frame) -> onToolsThread ? !isIn(TOOL_CALLERS, frame) : !isPlumbing(frame))
			.filter((frame) -> !isPlumbing(frame))
			.reduce((inner, outer) -> outer)
			.orElseThrow();
	}

	private static boolean isPlumbing(String className) {
		return isIn(PLATFORM, className) || isIn(FRAMEWORKS, className);
	}

	private static String rootOf(String className) {
		return Stream.of(ClassUtils.getPackageName(className).split("\\.", -1))
			.limit(isIn(SHARED_ROOTS, className) ? 3 : 2)
			.collect(Collectors.joining("."));
	}

	private static boolean isIn(List<String> prefixes, String className) {
		return prefixes.stream().anyMatch(className::startsWith);
	}

}
