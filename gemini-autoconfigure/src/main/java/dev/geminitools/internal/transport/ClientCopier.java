package dev.geminitools.internal.transport;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

import com.google.genai.ApiClient;
import com.google.genai.Client;
import com.google.genai.HttpApiClient;
import com.google.genai.types.HttpOptions;
import okhttp3.OkHttpClient;
import org.springframework.boot.context.properties.PropertyMapper;

import dev.geminitools.internal.support.PrivateMembers;

/**
 * Gives an application's plain client a twin whose HTTP is ours. The SDK's own would take
 * the key along any redirect, and lose chunks and errors of a stream.
 */
final class ClientCopier {

	// The SDK puts this label before the application's header value, and the twin's SDK
	// would add it a second time.
	private static final Pattern SDK_LABEL = Pattern.compile("^google-genai-sdk/\\S+ gl-java/\\S+ ?");

	// OkHttp's default, which the SDK takes away.
	private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

	private ClientCopier() {
	}

	// False for a client that a test has mocked.
	static boolean connects(Client client) {
		return client.models != null && PrivateMembers.API_CLIENT.find(client.models) instanceof HttpApiClient;
	}

	static Client twinOf(Client client) {
		ApiClient api = PrivateMembers.API_CLIENT.get(client.models);
		Client.Builder twin = Client.builder().vertexAI(api.vertexAI()).httpOptions(httpOptions(client, api));
		PropertyMapper given = PropertyMapper.get();
		given.from(api.apiKey()).to(twin::apiKey);
		given.from(api.project()).to(twin::project);
		given.from(api.location()).to(twin::location);
		given.from(api.credentials()).to(twin::credentials);
		OkHttpClient.Builder http = api.httpClient().newBuilder().callTimeout(Duration.ZERO);
		if (api.httpClient().connectTimeoutMillis() == 0) {
			http.connectTimeout(CONNECT_TIMEOUT);
		}
		http.interceptors()
			.removeIf((interceptor) -> interceptor.getClass().getPackageName().equals(Client.class.getPackageName()));
		return ManagedClients.build(twin, http);
	}

	// The starter's timeout takes the place of the client's.
	private static HttpOptions httpOptions(Client client, ApiClient api) {
		Map<String, String> headers = new HashMap<>(api.httpOptions().headers().orElseGet(Map::of));
		headers.values().removeIf(SDK_LABEL.asMatchPredicate());
		headers.replaceAll((name, value) -> SDK_LABEL.matcher(value).replaceFirst(""));
		api.httpOptions().timeout().ifPresent((timeout) -> headers.remove("X-Server-Timeout"));
		return SdkVersion.withApiVersion(api.httpOptions().toBuilder(), client).clearTimeout().headers(headers).build();
	}

}
