package dev.geminitools.error;

import java.io.Serializable;
import java.time.Duration;
import java.util.Locale;

import org.jspecify.annotations.Nullable;

/**
 * The facts of an HTTP error.
 *
 * @param statusCode the HTTP status code
 * @param status the name that Gemini gives it, such as {@code RESOURCE_EXHAUSTED}
 * @param reason the explanation, without keys or tokens
 * @param retryDelay how long Gemini asks callers to wait, if it says so
 * @param dailyQuota whether a quota that lasts the day is used up
 * @since 0.1.0
 */
public record GeminiHttpError(int statusCode, String status, String reason, @Nullable Duration retryDelay,
		boolean dailyQuota) implements Serializable {

	/**
	 * Say whether the project has spent what it may this month, whatever the model.
	 * @return whether this is the 429 of a spending cap
	 */
	public boolean spendingCap() {
		return this.statusCode == 429 && this.reason.toLowerCase(Locale.ROOT).contains("spending cap");
	}

	String describe() {
		return ("Gemini answered HTTP " + this.statusCode + " " + this.status).strip() + ": " + this.reason
				+ (this.dailyQuota ? " A daily quota is used up, so the request is not retried." : "")
				+ (spendingCap() ? " Waiting does not lift a spending cap, so the request is not retried." : "");
	}

}
