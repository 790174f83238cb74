package dev.geminitools.internal.transport;

import java.time.Duration;
import java.util.List;

import com.google.genai.Client;
import com.google.genai.types.AutomaticFunctionCallingConfig;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.HttpOptions;
import com.google.genai.types.HttpRetryOptions;
import org.jspecify.annotations.Nullable;

/**
 * The options with which the SDK makes one request and does nothing by itself.
 */
final class SdkOptions {

	// With no status listed, the SDK does not sleep after its only attempt.
	private static final HttpRetryOptions NO_RETRIES = HttpRetryOptions.builder()
		.attempts(1)
		.httpStatusCodes(List.of())
		.build();

	private static final AutomaticFunctionCallingConfig NO_FUNCTION_CALLING = AutomaticFunctionCallingConfig.builder()
		.disable(true)
		.build();

	private SdkOptions() {
	}

	static GenerateContentConfig.Builder config(GenerateContentConfig config, HttpOptions.Builder http) {
		return config.toBuilder()
			.automaticFunctionCalling(NO_FUNCTION_CALLING)
			.automaticContinuation(false)
			.httpOptions(http.build());
	}

	static HttpOptions.Builder http(Client client, GenerateContentConfig config, @Nullable Duration deadline) {
		HttpOptions.Builder http = config.httpOptions()
			.map(HttpOptions::toBuilder)
			.orElseGet(HttpOptions::builder)
			.retryOptions(NO_RETRIES);
		if (deadline != null) {
			http.timeout((int) Math.min(deadline.toMillis(), Integer.MAX_VALUE));
		}
		if (SdkVersion.leavesApiVersionOpen(client)
				&& config.httpOptions().flatMap(HttpOptions::apiVersion).isEmpty()) {
			http.apiVersion(SdkVersion.apiVersion(client.vertexAI()));
		}
		return http;
	}

}
