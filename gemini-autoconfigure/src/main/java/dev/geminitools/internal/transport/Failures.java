package dev.geminitools.internal.transport;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.net.UnknownServiceException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

import javax.net.ssl.SSLPeerUnverifiedException;

import com.google.auth.Retryable;
import com.google.genai.errors.ApiException;
import com.google.genai.errors.GenAiIOException;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Response;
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
 * Turns whatever went wrong on the wire into a typed exception that holds no secret.
 */
final class Failures {

	private static final Pattern DAILY_QUOTA = Pattern.compile("\"quotaId\"\\s*:\\s*\"[^\"]*PerDay");

	// OkHttp and the JDK tell a lasting proxy or TLS fault from a passing one only in the
	// exception's message.
	private static final Pattern TUNNEL_STATUS = Pattern.compile("response code for CONNECT: (\\d{3})");

	private static final Pattern PROXY_LOGIN = Pattern
		.compile("Failed to authenticate with proxy|HTTP_PROXY_AUTH|Too many tunnel|SOCKS ?: authentication failed");

	private static final Pattern MISMATCH = Pattern.compile("Unsupported or unrecognized SSL message"
			+ "|No appropriate protocol|Too many follow-up requests|Received fatal alert: "
			+ "(handshake_failure|protocol_version|unrecognized_name|unknown_ca|\\w*certificate)");

	private static final String NOT_GEMINIS = "The reply is not one of Gemini's errors, so it may be a proxy's.";

	static final int MAX_ERROR_BYTES = 1024 * 1024;

	private static final int EXCERPT_LENGTH = 200;

	private final Secrets secrets;

	private final Duration timeout;

	private final IntPredicate transientStatus;

	Failures(Secrets secrets, Duration timeout, IntPredicate transientStatus) {
		this.secrets = secrets;
		this.timeout = timeout;
		this.transientStatus = transientStatus;
	}

	// A successful status can still carry an error, or something that is not Gemini's.
	JsonNode decode(ReplyText body) {
		JsonNode reply = body.json();
		JsonNode error = errorIn(reply);
		if (error != null) {
			throw http(error.path("code").asInt(500), Json.string(error, "status"), reason(error), Headers.of());
		}
		if (reply == null || !reply.isObject()) {
			throw notGemini(body.start());
		}
		return reply;
	}

	RuntimeException refusal(Response response) {
		HttpUrl target = Redirects.target(response);
		if (target != null) {
			return redirected(response, target);
		}
		String body = errorBody(response);
		JsonNode error = errorIn(Json.tryRead(body));
		if (error == null) {
			return http(response.code(), response.message(),
					body.isBlank() ? "" : NOT_GEMINIS + " It reads: " + excerpt(body), response.headers());
		}
		String status = Json.string(error, "status");
		return http(response.code(), status.isEmpty() ? response.message() : status, reason(error), response.headers());
	}

	static String errorBody(Response response) {
		try {
			return response.peekBody(MAX_ERROR_BYTES).string();
		}
		catch (IOException ex) {
			// The HTTP status describes the failure well enough without the body.
			return "";
		}
	}

	private RuntimeException redirected(Response response, HttpUrl target) {
		HttpUrl address = target.newBuilder().username("").password("").query(null).fragment(null).build();
		String reason = "The redirect to " + address + " was not followed. Only a 307 or 308 on the same server is, "
				+ Redirects.MAX_HOPS + " times at most. If you trust that address, set gemini-tools.base-url to match.";
		return new GeminiApiException(new GeminiHttpError(response.code(), this.secrets.hide(response.message()),
				this.secrets.hide(reason), null, false), List.of());
	}

	private static @Nullable JsonNode errorIn(@Nullable JsonNode reply) {
		if (reply == null) {
			return null;
		}
		JsonNode error = (reply.isArray() ? reply.path(0) : reply).get("error");
		return (error != null && !error.isNull()) ? error : null;
	}

	// Words the error as the SDK's own exceptions do.
	private static String reason(JsonNode error) {
		String message = error.path("message").stringValue(error.stringValue(error.toString()));
		String details = error.path("details")
			.valueStream()
			.map((detail) -> detail.path("detail").stringValue(detail.toString()))
			.collect(Collectors.joining("\n"));
		return details.isEmpty() ? message : (message + "\nDetails: " + details).strip();
	}

	// The SDK's exceptions are not kept as causes, because their messages may echo the
	// key.
	RuntimeException translate(Throwable ex, Stage stage) {
		if (ex instanceof TransientAiException || ex instanceof NonTransientAiException) {
			return (RuntimeException) ex;
		}
		if (ex instanceof ApiException api) {
			return http(api.code(), api.status(), api.message(), Headers.of());
		}
		Throwable cause = (ex instanceof GenAiIOException && ex.getCause() != null) ? ex.getCause() : ex;

		return (cause instanceof IOException io) ? connection(io, stage)
				: refused("The request could not be made: ", cause);
	}

	private RuntimeException connection(IOException ex, Stage stage) {
		if (Thread.currentThread().isInterrupted()) {
			return Watchdog.interrupted();
		}
		String message = String.valueOf(ex.getMessage());
		// A follow-up of OkHttp's own can time out while it connects anew.
		boolean connecting = ex instanceof SocketTimeoutException
				&& message.toLowerCase(Locale.ROOT).contains("connect");
		if (ex instanceof InterruptedIOException && stage == Stage.SENT && !connecting) {
			return new GeminiTimeoutException(this.timeout);
		}
		if (ex instanceof Retryable credentials && !credentials.isRetryable()) {
			return refused("Google refused the credentials: ", ex);
		}
		if (ex instanceof SSLPeerUnverifiedException || ex.getCause() instanceof CertificateException) {
			return refused("The server's certificate is not trusted: ", ex);
		}
		if (ex instanceof UnknownServiceException || MISMATCH.matcher(message).find()) {
			return refused("The server and the HTTP client's settings do not match: ", ex);
		}
		if (PROXY_LOGIN.matcher(message).find()) {
			return http(407, "Proxy Authentication Required", "A proxy wants other credentials. " + message,
					Headers.of());
		}
		Matcher tunnel = TUNNEL_STATUS.matcher(message);
		if (tunnel.find()) {
			return http(Integer.parseInt(tunnel.group(1)), "", "The proxy refused to open a tunnel.", Headers.of());
		}
		// While connecting, only the handshake reads with a timeout.
		String step = (stage == Stage.CONNECTING && ex instanceof SocketTimeoutException && message.startsWith("Read"))
				? ", because the TLS handshake stalled" : "";
		return new GeminiConnectionException(stage.fault() + step + ": " + this.secrets.hide(ex.toString()),
				this.secrets.safe(ex));
	}

	private RuntimeException refused(String prefix, Throwable cause) {
		return new GeminiRequestException(prefix + this.secrets.hide(cause.toString()), this.secrets.safe(cause));
	}

	private RuntimeException http(int statusCode, String status, String reason, Headers headers) {
		GeminiHttpError error = new GeminiHttpError(statusCode, this.secrets.hide(status),
				reason.isBlank() ? NOT_GEMINIS : this.secrets.hide(reason), RetryAfter.of(reason, headers),
				DAILY_QUOTA.matcher(reason).find());
		return this.transientStatus.test(statusCode) ? new GeminiTransientApiException(error)
				: new GeminiApiException(error, List.of());
	}

	private RuntimeException notGemini(String body) {
		return new GeminiReplyException(
				"The reply is not Gemini's JSON. Check gemini-tools.base-url and any proxy. It reads: "
						+ excerpt(body));
	}

	private String excerpt(String body) {
		String start = body.substring(0, Math.min(body.length(), MAX_ERROR_BYTES));
		return StringUtils.truncate(this.secrets.hide(start).strip().replaceAll("\\s+", " "), EXCERPT_LENGTH);
	}

}
