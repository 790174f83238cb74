package dev.geminitools.internal.transport;

import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

import com.google.genai.Client;
import com.google.genai.types.ClientOptions;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/**
 * Builds the clients whose HTTP is ours, and remembers them.
 */
public final class OwnClients {

	private static final Duration PING_INTERVAL = Duration.ofSeconds(15);

	private static final Map<Client, OkHttpClient> BUILT = Collections.synchronizedMap(new WeakHashMap<>());

	private OwnClients() {
	}

	public static Client build(Client.Builder builder, OkHttpClient.@Nullable Builder http) {
		SdkVersion.requireRecent();
		// The builder holds our options for a moment, which another build must not see.
		synchronized (builder) {
			BuilderOptions options = new BuilderOptions(builder);
			OkHttpClient common = withDefaults(options.appliedTo(http));
			Client client = options.buildWith(ClientOptions.builder().customHttpClient(forSdk(common)).build());
			BUILT.put(client, forChat(common));
			return client;
		}
	}

	// The application's interceptors stay first, so they see whole requests and replies.
	private static OkHttpClient withDefaults(OkHttpClient given) {
		OkHttpClient.Builder http = given.newBuilder()
			.readTimeout(Duration.ZERO)
			.writeTimeout(Duration.ZERO)
			.followRedirects(false);
		if (given.pingIntervalMillis() == 0) {
			http.pingInterval(PING_INTERVAL);
		}
		if (given.followRedirects()) {
			http.addInterceptor(new Redirects());
		}
		return http.build();
	}

	// For the SDK's other requests, such as those for files and caches.
	private static OkHttpClient forSdk(OkHttpClient common) {
		return common.newBuilder()
			.eventListenerFactory(Envelopes.takingBefore(common.eventListenerFactory()))
			.addNetworkInterceptor((chain) -> {
				Connections.prepareIfNew(chain);
				return chain.proceed(chain.request());
			})
			.build();
	}

	private static OkHttpClient forChat(OkHttpClient common) {
		Connections connections = new Connections(common.connectionPool());
		return common.newBuilder()
			.addInterceptor(new ReplyLimit())
			.addInterceptor(connections::replaceStale)
			.addNetworkInterceptor(connections::send)
			.build();
	}

	public static @Nullable OkHttpClient httpOf(Client client) {
		return BUILT.get(client);
	}

}
