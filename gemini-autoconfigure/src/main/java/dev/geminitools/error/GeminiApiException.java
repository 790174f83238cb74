package dev.geminitools.error;

import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.retry.NonTransientAiException;

/**
 * Gemini, or a proxy before it, answered with an HTTP error that a retry will not cure.
 *
 * @since 0.1.0
 */
public class GeminiApiException extends NonTransientAiException implements GeminiExchangeFailure {

	private final GeminiHttpError error;

	private final List<String> toolNames;

	private final RequestSlot request = new RequestSlot();

	public GeminiApiException(GeminiHttpError error, List<String> toolNames) {
		this(error, toolNames, blame(toolNames));
	}

	/**
	 * Create an exception with a remark of its own.
	 * @param error what Gemini answered
	 * @param toolNames the tools that it may concern, the likeliest first
	 * @param remark what follows Gemini's reason in the message
	 */
	public GeminiApiException(GeminiHttpError error, List<String> toolNames, String remark) {
		super((error.describe() + " " + remark).strip());
		this.error = error;
		this.toolNames = List.copyOf(toolNames);
	}

	private static String blame(List<String> toolNames) {
		if (toolNames.isEmpty()) {
			return "";
		}
		String which = (toolNames.size() > 1) ? "one of the tools" : "tool";
		return "This concerns the declaration of " + which + " '" + String.join("', '", toolNames) + "'.";
	}

	public GeminiHttpError getError() {
		return this.error;
	}

	public List<String> getToolNames() {
		return this.toolNames;
	}

	@Override
	public @Nullable GeminiSentRequest getRequest() {
		return this.request.get();
	}

	@Override
	public void initRequest(@Nullable GeminiSentRequest request) {
		this.request.set(request);
	}

}
