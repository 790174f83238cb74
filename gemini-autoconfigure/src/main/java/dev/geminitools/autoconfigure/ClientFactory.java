package dev.geminitools.autoconfigure;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import com.google.auth.oauth2.GoogleCredentials;
import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.model.google.genai.autoconfigure.chat.GoogleGenAiConnectionProperties;
import org.springframework.core.io.Resource;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

import dev.geminitools.internal.transport.SdkVersion;
import dev.geminitools.transport.GeminiClients;

/**
 * Builds the SDK's client from Spring AI's connection properties, with its precedence.
 */
final class ClientFactory {

	private static final Log logger = LogFactory.getLog(ClientFactory.class);

	private static final String CLOUD_PLATFORM_SCOPE = "https://www.googleapis.com/auth/cloud-platform";

	private static final Pattern API_VERSION = Pattern.compile("/(v1(?:alpha|beta1?)?)/?$");

	private ClientFactory() {
	}

	static Client create(GoogleGenAiConnectionProperties connection, @Nullable String baseUrl,
			Map<String, String> headers, OkHttpClient.Builder http) throws IOException {
		String apiKey = Objects.requireNonNullElse(connection.getApiKey(), "").strip();
		String project = Objects.requireNonNullElse(connection.getProjectId(), "").strip();
		String location = Objects.requireNonNullElse(connection.getLocation(), "").strip();
		boolean hasProject = !project.isEmpty() && !location.isEmpty();
		boolean vertexAi = connection.isVertexAi() || apiKey.isEmpty();
		Client.Builder builder = Client.builder()
			.vertexAI(vertexAi)
			.httpOptions(InvalidSettingException.guard("base-url", () -> address(baseUrl, vertexAi))
				.headers(InvalidSettingException.guard("headers",
						() -> GatewayHeaders.of(headers, hasProject && vertexAi)))
				.build());
		if (hasProject && vertexAi) {
			builder.project(project).location(location);
			addCredentials(builder, connection.getCredentialsUri());
		}
		else {
			if (apiKey.isEmpty()) {
				throw new InvalidSettingException(
						"Gemini needs spring.ai.google.genai.api-key, or for Vertex AI both spring.ai.google.genai.project-id and spring.ai.google.genai.location.",
						SettingForms.CONNECTION);
			}
			// With a key and no project, Vertex AI runs in express mode.
			if (connection.isVertexAi() && !project.isEmpty()) {
				throw new InvalidSettingException(
						"Vertex AI needs spring.ai.google.genai.location beside spring.ai.google.genai.project-id.",
						SettingForms.CONNECTION);
			}
			warnOfLikelyMistakes(apiKey, hasProject);
			builder.apiKey(apiKey);
		}
		return GeminiClients.build(builder, http);
	}

	private static void addCredentials(Client.Builder builder, @Nullable Resource credentials) throws IOException {
		if (credentials != null) {
			try (InputStream json = credentials.getInputStream()) {
				builder.credentials(GoogleCredentials.fromStream(json).createScoped(CLOUD_PLATFORM_SCOPE));
			}
		}
	}

	private static void warnOfLikelyMistakes(String apiKey, boolean hasProject) {
		if (apiKey.startsWith("${")) {
			logger.warn(
					"spring.ai.google.genai.api-key is a placeholder whose variable is not set, so Gemini will refuse it.");
		}
		if (!apiKey.matches("[!-~]+")) {
			logger.warn("spring.ai.google.genai.api-key holds a space or a character outside ASCII, such as a "
					+ "full-width letter or a typographic quote, so Gemini will refuse it. Paste the key again.");
		}
		if (hasProject) {
			logger.warn(
					"Both an API key and a project are set, so the Gemini Developer API is used. For Vertex AI, set spring.ai.google.genai.vertex-ai=true.");
		}
	}

	private static HttpOptions.Builder address(@Nullable String baseUrl, boolean vertexAi) {
		HttpOptions.Builder http = HttpOptions.builder().apiVersion(SdkVersion.apiVersion(vertexAi));
		if (!StringUtils.hasText(baseUrl)) {
			return http;
		}
		String address = baseUrl.strip();
		HttpUrl url = HttpUrl.parse(address);
		Assert.isTrue(url != null && url.query() == null && url.fragment() == null && url.username().isEmpty(),
				"it must be an http:// or https:// address without a user, query or fragment");
		// The SDK appends the API version itself, so a version at the end of base-url is
		// split off.
		Matcher version = API_VERSION.matcher(address);
		return version.find() ? http.baseUrl(address.substring(0, version.start())).apiVersion(version.group(1))
				: http.baseUrl(address);
	}

}
