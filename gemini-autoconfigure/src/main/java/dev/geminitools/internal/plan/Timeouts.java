package dev.geminitools.internal.plan;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import com.google.genai.ApiClient;
import com.google.genai.Client;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.HttpOptions;
import org.jspecify.annotations.Nullable;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.internal.support.PrivateMembers;

/**
 * Decides how long an attempt may take.
 *
 * @param configured the timeout, if the application set one
 * @param clientTier the service tier that the client adds to every request
 */
public record Timeouts(@Nullable Duration configured, @Nullable String clientTier) {

	private static final Duration DEFAULT = Duration.ofMinutes(5);

	private static final Duration LONG = Duration.ofMinutes(20);

	private static final Pattern TIER_KEY = Pattern.compile("(?i)X-Vertex-AI-LLM-Shared-Request-Type|service_?tier");

	public static Timeouts of(@Nullable Duration configured, Client client) {
		// A mocked Client has no models, and a mocked Models no ApiClient.
		ApiClient api = (client.models != null) ? PrivateMembers.API_CLIENT.find(client.models) : null;
		return new Timeouts(configured,
				Optional.ofNullable(api).map(ApiClient::httpOptions).flatMap(Timeouts::tierIn).orElse(null));
	}

	private static Optional<String> tierIn(HttpOptions http) {
		return Stream.<Map<String, ?>>of(http.headers().orElseGet(Map::of), http.extraBody().orElseGet(Map::of))
			.flatMap((values) -> values.entrySet().stream())
			.filter((entry) -> TIER_KEY.matcher(entry.getKey()).matches())
			.map((entry) -> String.valueOf(entry.getValue()).strip())
			.findFirst();
	}

	Duration of(GenerateContentConfig config, GeminiCapabilities capabilities) {
		// To the SDK a timeout of zero means no limit. It is ignored, so that every
		// attempt has one.
		Optional<Integer> customized = config.httpOptions()
			.flatMap(HttpOptions::timeout)
			.filter((millis) -> millis > 0);
		if (customized.isPresent()) {
			return Duration.ofMillis(customized.get());
		}
		String tier = config.serviceTier()
			.map(Object::toString)
			.or(() -> config.httpOptions().flatMap(Timeouts::tierIn))
			.orElse(this.clientTier);
		boolean slow = capabilities.has(Capability.LONG_REQUESTS) || "flex".equalsIgnoreCase(tier);
		return Objects.requireNonNullElse(this.configured, slow ? LONG : DEFAULT);
	}

}
