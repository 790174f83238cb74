package dev.geminitools.internal.binding;

import java.lang.reflect.Type;
import java.net.MalformedURLException;
import java.net.URISyntaxException;
import java.nio.charset.IllegalCharsetNameException;
import java.nio.charset.UnsupportedCharsetException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Objects;

import org.springframework.core.NestedExceptionUtils;
import tools.jackson.core.JacksonException;

import dev.geminitools.error.ModelFeedbackException;
import dev.geminitools.internal.support.FailureKinds;

/**
 * Sorts what a constraint, a deserializer or a constructor throws. An objection to the
 * value is for the model to correct. A failure of infrastructure ends the request, since
 * no other value would help and its message is not for the model.
 */
final class CheckFailures {

	// FailureKinds counts these exceptions as technical, but here they come from parsing
	// the model's text, so the model can correct them.
	private static final List<Class<? extends Exception>> BAD_TEXT = List.of(URISyntaxException.class,
			MalformedURLException.class, InvalidPathException.class, IllegalCharsetNameException.class,
			UnsupportedCharsetException.class, IndexOutOfBoundsException.class);

	private CheckFailures() {
	}

	static void requireAboutTheValue(RuntimeException failure, Type bound) {
		Throwable cause = failure;
		while (cause instanceof JacksonException) {
			cause = cause.getCause();
		}
		if (cause != null && !isThrownByJackson(cause)) {
			requireAboutTheValue(cause, "Binding a value of " + bound.getTypeName());
		}
	}

	static void requireAboutTheValue(Throwable cause, String activity) {
		Throwable root = NestedExceptionUtils.getMostSpecificCause(cause);
		boolean objection = BAD_TEXT.stream().anyMatch((type) -> type.isInstance(root))
				|| Objects.class.getName().equals(throwerOf(root));
		if (!objection && FailureKinds.isInfrastructure(cause)) {
			throw new CheckFailedException(activity, cause);
		}
	}

	private static boolean isThrownByJackson(Throwable failure) {
		return failure instanceof Exception && throwerOf(failure).startsWith("tools.jackson.");
	}

	private static String throwerOf(Throwable failure) {
		StackTraceElement[] frames = failure.getStackTrace();
		return (frames.length > 0) ? frames[0].getClassName() : "";
	}

	static String reasonOf(Throwable failure, String otherwise) {
		ModelFeedbackException feedback = FailureKinds.feedbackIn(failure);
		return (feedback != null) ? String.valueOf(feedback.getMessage()) : otherwise;
	}

}
