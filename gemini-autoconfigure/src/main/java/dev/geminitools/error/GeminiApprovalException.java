package dev.geminitools.error;

/**
 * A paused turn cannot be resumed. None of its tools has run for this request.
 *
 * @since 0.1.0
 */
public class GeminiApprovalException extends GeminiRequestException {

	private final Reason reason;

	public GeminiApprovalException(Reason reason, String message) {
		super(message);
		this.reason = reason;
	}

	public Reason getReason() {
		return this.reason;
	}

	/**
	 * Why a turn cannot be resumed.
	 */
	public enum Reason {

		/**
		 * It has been resumed, or another request is resuming it.
		 */
		ALREADY_RESUMED,

		/**
		 * It has expired, or the repository has never had it.
		 */
		NOT_FOUND,

		/**
		 * It belongs to another conversation, and still waits there.
		 */
		OTHER_CONVERSATION

	}

}
