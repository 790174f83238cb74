package dev.geminitools.error;

import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.retry.NonTransientAiException;

/**
 * The turn waits for a person's decision, and the request has no other way to say so, as
 * when it is for a typed answer. None of the paused calls has run.
 *
 * @since 0.1.0
 */
public class GeminiApprovalNeededException extends NonTransientAiException implements GeminiFailure {

	private final String approvalId;

	private final transient ChatResponse response;

	public GeminiApprovalNeededException(String message, String approvalId, ChatResponse response) {
		super(message);
		this.approvalId = approvalId;
		this.response = response;
	}

	/**
	 * Return the id for {@code GeminiApprovals.resume}. It is not in the message, because
	 * whoever has it can resume the turn.
	 * @return the id
	 */
	public String getApprovalId() {
		return this.approvalId;
	}

	/**
	 * Return the paused response.
	 * @return the response, for {@code ToolCallDecisions.awaitingDecision}
	 */
	public ChatResponse getResponse() {
		return this.response;
	}

}
