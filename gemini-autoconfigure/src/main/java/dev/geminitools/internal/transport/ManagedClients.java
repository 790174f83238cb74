package dev.geminitools.internal.transport;

import java.time.Duration;

import com.google.genai.Client;
import com.google.genai.types.ClientOptions;
import okhttp3.Call;
import okhttp3.EventListener;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

import dev.geminitools.internal.support.PrivateMembers;

/**
 * Builds the clients whose HTTP is ours.
 */
public final class ManagedClients {

	private static final Duration PING_INTERVAL = Duration.ofSeconds(15);

	private ManagedClients() {
	}

	public static Client build(Client.Builder builder, OkHttpClient.@Nullable Builder http) {
		SdkVersion.requireRecent();
		// The builder holds our options for a moment, which another build must not see.
		synchronized (builder) {
			BuilderOptions options = new BuilderOptions(builder);
			OkHttpClient common = withDefaults(options.appliedTo(http));
			return options.buildWith(ClientOptions.builder().customHttpClient(forSdk(common)).build());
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
		ConnectLimits.apply(given, http);
		if (given.followRedirects()) {
			http.addInterceptor(new Redirects());
		}
		return http.build();
	}

	// For the SDK's other requests, such as those for files and caches.
	private static OkHttpClient forSdk(OkHttpClient common) {
		return common.newBuilder()
			.eventListenerFactory(
					new Own(SdkRequestCapture.takingBefore(common.eventListenerFactory()), forChat(common)))
			.addNetworkInterceptor((chain) -> {
				Connections.prepareIfNew(chain);
				return chain.proceed(chain.request());
			})
			.addNetworkInterceptor(stalledWrites(common))
			.build();
	}

	private static OkHttpClient forChat(OkHttpClient common) {
		Connections connections = new Connections(common.connectionPool());
		return common.newBuilder()
			.addInterceptor(new ReplyLimit())
			.addInterceptor(connections::replaceStale)
			.addNetworkInterceptor(connections::send)
			.addNetworkInterceptor(stalledWrites(common))
			.build();
	}

	private static StalledWrites stalledWrites(OkHttpClient common) {
		return new StalledWrites(Duration.ofMillis(common.pingIntervalMillis()));
	}

	public static @Nullable OkHttpClient httpOf(Client client) {
		return (ClientCopier.connects(client)
				&& PrivateMembers.API_CLIENT.get(client.models).httpClient().eventListenerFactory() instanceof Own own)
						? own.forChat() : null;
	}

	// Carries the chat's HTTP client inside the SDK's. In a static map, an interceptor
	// that leads back to its client would keep the whole application alive.
	private record Own(EventListener.Factory listeners, OkHttpClient forChat) implements EventListener.Factory {

		@Override
		public EventListener create(Call call) {
			return this.listeners.create(call);
		}

	}

}
