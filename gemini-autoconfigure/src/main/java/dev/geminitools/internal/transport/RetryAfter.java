package dev.geminitools.internal.transport;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import okhttp3.Headers;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * Reads how long a server asks callers to wait.
 */
final class RetryAfter {

	private static final String SECONDS = "(\\d{1,30}(?:\\.\\d{1,9})?)";

	private static final Pattern IN_HEADER = Pattern.compile(SECONDS);

	private static final Pattern IN_DETAILS = Pattern.compile("\"retryDelay\"\\s*:\\s*\"" + SECONDS + "s\"");

	private static final BigDecimal MAX_SECONDS = BigDecimal.valueOf(Integer.MAX_VALUE);

	private RetryAfter() {
	}

	// Gemini names a delay in the error's details, and a gateway in Retry-After. The
	// longer wins.
	static @Nullable Duration of(String details, Headers headers) {
		Matcher named = IN_DETAILS.matcher(details);
		Duration gemini = named.find() ? seconds(named.group(1)) : null;
		Duration gateway = of(headers);
		return (gemini == null || (gateway != null && gateway.compareTo(gemini) > 0)) ? gateway : gemini;
	}

	private static @Nullable Duration of(Headers headers) {
		String value = headers.get("Retry-After");
		if (value != null && IN_HEADER.matcher(value).matches()) {
			return seconds(value);
		}
		Instant date = headers.getInstant("Retry-After");
		if (date == null) {
			return null;
		}
		// The server's clock may differ from ours.
		Instant now = Objects.requireNonNullElseGet(headers.getInstant("Date"), Instant::now);
		return date.isAfter(now) ? Duration.between(now, date) : Duration.ZERO;
	}

	// OkHttp throws on a whole number that is past an int, but leaves a decimal alone.
	static Response safeForOkHttp(Response response) {
		String value = response.header("Retry-After");
		return (value != null && value.matches("\\d{10,}"))
				? response.newBuilder().header("Retry-After", value + ".0").build() : response;
	}

	private static Duration seconds(String number) {
		return Duration.ofNanos(new BigDecimal(number).min(MAX_SECONDS).movePointRight(9).longValue());
	}

}
