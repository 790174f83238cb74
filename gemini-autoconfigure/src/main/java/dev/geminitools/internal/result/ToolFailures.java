package dev.geminitools.internal.result;

import java.util.HexFormat;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamConstraintsException;

import dev.geminitools.error.ModelFeedbackException;
import dev.geminitools.internal.support.FailureKinds;

/**
 * Decides what the model may read of a tool's exception. What it may not read is logged
 * under an id, which the model gets instead.
 */
public final class ToolFailures {

	private static final Log logger = LogFactory.getLog(ToolFailures.class);

	private static final int MAX_PATH_STEPS = 8;

	private ToolFailures() {
	}

	// Spring AI's default ToolExecutionExceptionProcessor sends the message of the
	// exception that this returns. The cause stays the original, because the processor
	// rethrows by the cause's type.
	public static ToolExecutionException forModel(ToolExecutionException failure) {
		if (failure instanceof Reworded) {
			return failure;
		}
		ModelFeedbackException feedback = FailureKinds.feedbackIn(failure);
		if (!(failure.getCause() instanceof RuntimeException cause)) {
			return (feedback != null) ? new ToolExecutionException(failure.getToolDefinition(), feedback) : failure;
		}
		boolean reworded = (feedback != null) ? feedback != cause : isWithheld(cause);
		return reworded
				? new Reworded(failure.getToolDefinition(), describe(failure.getToolDefinition().name(), cause), cause)
				: failure;
	}

	static String describe(String tool, Throwable failure) {
		if (isWithheld(failure)) {
			String id = newId();
			logger.error("Tool '" + tool + "' failed. The model is told only the error id " + id, failure);
			return "The tool failed with an internal error (id " + id + "). It may or may not have taken effect.";
		}
		String message = Objects.<Throwable>requireNonNullElse(FailureKinds.feedbackIn(failure), failure).getMessage();
		return StringUtils.hasText(message) ? message : "The tool failed with " + failure.getClass().getSimpleName();
	}

	private static boolean isWithheld(Throwable failure) {
		return FailureKinds.isInfrastructure(failure)
				|| (FailureKinds.feedbackIn(failure) == null && LibraryMessages.areQuotedBy(failure));
	}

	// The message says that the tool ran, so that the model does not repeat what has been
	// done.
	static ModelFeedbackException unwritten(String tool, Throwable failure) {
		ModelFeedbackException feedback = FailureKinds.feedbackIn(failure);
		if (feedback != null) {
			return feedback;
		}
		String id = newId();
		logger.error("Tool '" + tool + "' ran, but its result could not be written" + propertyOf(failure)
				+ " (error id " + id + "). " + remedyFor(failure), failure);
		return new ModelFeedbackException("The tool ran, but its result could not be written (id " + id
				+ "). Whatever it did has taken effect, so do not repeat the call.", failure);
	}

	private static String propertyOf(Throwable failure) {
		if (!(failure instanceof JacksonException jackson) || jackson.getPath().isEmpty()) {
			return "";
		}
		return jackson.getPath()
			.stream()
			.limit(MAX_PATH_STEPS)
			.map((step) -> (step.getPropertyName() != null) ? step.getPropertyName() : String.valueOf(step.getIndex()))
			.collect(Collectors.joining("/", " at property '", "'"));
	}

	private static String remedyFor(Throwable failure) {
		Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
		if (cause instanceof UnsendableValueException) {
			return Objects.requireNonNull(cause.getMessage());
		}
		if ("org.hibernate.LazyInitializationException".equals(cause.getClass().getName())) {
			return "It is loaded lazily, and its session has ended. Fetch it inside the transaction, "
					+ "hide it with @JsonIgnore, or return a record.";
		}
		if (cause instanceof StreamConstraintsException || cause instanceof StackOverflowError) {
			return "Its values seem to refer to each other. Break the cycle with @JsonIgnore or @JsonBackReference, "
					+ "or return a record.";
		}
		return "Return a value that the application's JsonMapper, or the tool's result converter, can write.";
	}

	private static String newId() {
		return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
	}

	/**
	 * A failure with its original cause, and a message for the model.
	 */
	private static final class Reworded extends ToolExecutionException {

		private static final long serialVersionUID = 1L;

		private final String message;

		Reworded(ToolDefinition tool, String message, Throwable cause) {
			super(tool, cause);
			this.message = message;
		}

		@Override
		public String getMessage() {
			return this.message;
		}

	}

}
