package dev.geminitools.internal.transport;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import javax.net.ssl.SSLPeerUnverifiedException;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.auth.Retryable;
import com.google.genai.errors.ApiException;
import com.google.genai.errors.GenAiIOException;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.retry.NonTransientAiException;
import org.springframework.ai.retry.TransientAiException;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiApiException;
import dev.geminitools.error.GeminiConnectionException;
import dev.geminitools.error.GeminiHttpError;
import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.error.GeminiTimeoutException;
import dev.geminitools.error.GeminiTransientApiException;
import dev.geminitools.internal.support.Json;

/**
 * Turns whatever went wrong on the wire into a typed exception that holds no key or
 * token.
 */
final class Failures {

	private static final Pattern RETRY_DELAY = Pattern
		.compile("\"retryDelay\"\\s*:\\s*\"(\\d{1,9}(?:\\.\\d{1,9})?)s\"");

	private static final Pattern DAILY_QUOTA = Pattern.compile("\"quotaId\"\\s*:\\s*\"[^\"]*PerDay");

	private static final Pattern SECRET = Pattern
		.compile("AIza[\\w-]{20,}|ya29\\.[\\w.-]+|(?<=Bearer )[\\w.~+/=-]{8,}|(?<=[?&]key=)[^&\\s\"']+");

	private static final String HIDDEN = "[hidden]";

	private static final int EXCERPT_LENGTH = 200;

	private final @Nullable String apiKey;

	private final Duration timeout;

	private final IntPredicate transientStatus;

	Failures(@Nullable String apiKey, Duration timeout, IntPredicate transientStatus) {
		this.apiKey = apiKey;
		this.timeout = timeout;
		this.transientStatus = transientStatus;
	}

	// A successful status can still carry an error, or something that is not Gemini's.
	JsonNode decode(String body) {
		JsonNode reply = Json.tryRead(body);
		if (reply == null || !reply.isObject()) {
			throw notGemini(body);
		}
		JsonNode error = reply.path("error");
		if (error.isMissingNode() || error.isNull()) {
			return reply;
		}
		String message = error.isObject() ? Json.string(error, "message") : error.toString();
		throw http(error.path("code").intValue(500), Json.string(error, "status"),
				message + (error.has("details") ? "\nDetails: " + error.get("details") : ""));
	}

	// The SDK's exceptions are not kept as causes, because their messages may echo the
	// key.
	RuntimeException translate(Exception ex) {
		if (ex instanceof TransientAiException || ex instanceof NonTransientAiException) {
			return (RuntimeException) ex;
		}
		if (ex instanceof ApiException api) {
			return http(api.code(), api.status(), api.message());
		}
		Throwable cause = (ex instanceof GenAiIOException && ex.getCause() != null) ? ex.getCause() : ex;
		if (cause instanceof JsonProcessingException unreadable) {
			return notGemini(String.valueOf(unreadable.getOriginalMessage()));
		}
		return (cause instanceof IOException io) ? connection(io)
				: refused("The SDK could not make the request: ", cause);
	}

	// By now the request has been made, so what the SDK cannot handle is the reply.
	RuntimeException whileReading(RuntimeException ex) {
		RuntimeException typed = translate(ex);
		return (typed instanceof GeminiRequestException) ? notGemini(ex.toString()) : typed;
	}

	private RuntimeException connection(IOException ex) {
		if (Thread.currentThread().isInterrupted()) {
			return refused("The request was interrupted: ", ex);
		}
		// A connection that times out while it is being made never reached Gemini.
		if (ex instanceof InterruptedIOException && !(ex instanceof SocketTimeoutException && isConnecting(ex))) {
			return new GeminiTimeoutException(this.timeout);
		}
		if (ex instanceof Retryable credentials && !credentials.isRetryable()) {
			return refused("Google refused the credentials: ", ex);
		}
		if (ex instanceof SSLPeerUnverifiedException || ex.getCause() instanceof CertificateException) {
			return refused("The server's certificate is not trusted: ", ex);
		}
		return new GeminiConnectionException("The connection to Gemini failed: " + hide(ex.toString()), safeCause(ex));
	}

	private static boolean isConnecting(IOException ex) {
		return String.valueOf(ex.getMessage()).toLowerCase(Locale.ROOT).contains("connect");
	}

	private RuntimeException refused(String prefix, Throwable cause) {
		return new GeminiRequestException(prefix + hide(cause.toString()), safeCause(cause));
	}

	private @Nullable Throwable safeCause(Throwable cause) {
		for (Throwable link = cause; link != null; link = link.getCause()) {
			if (!hide(link.toString()).equals(link.toString())) {
				return null;
			}
		}
		return cause;
	}

	private RuntimeException http(int statusCode, String status, String message) {
		Matcher delay = RETRY_DELAY.matcher(message);
		String reason = message.isBlank() ? "The reply is not one of Gemini's errors, so it may be a proxy's."
				: hide(message);
		GeminiHttpError error = new GeminiHttpError(statusCode, hide(status), reason,
				delay.find() ? Duration.parse("PT" + delay.group(1) + "S") : null, DAILY_QUOTA.matcher(message).find());
		return this.transientStatus.test(statusCode) ? new GeminiTransientApiException(error)
				: new GeminiApiException(error, List.of());
	}

	private RuntimeException notGemini(String body) {
		String excerpt = StringUtils.truncate(hide(body).strip().replaceAll("\\s+", " "), EXCERPT_LENGTH);
		return new GeminiReplyException(
				"The reply is not Gemini's JSON. Check gemini-tools.base-url and any proxy. It reads: " + excerpt);
	}

	private String hide(String text) {
		String withoutKey = StringUtils.hasText(this.apiKey) ? text.replace(this.apiKey.strip(), HIDDEN) : text;
		return SECRET.matcher(withoutKey).replaceAll(HIDDEN);
	}

}
