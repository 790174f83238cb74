package dev.geminitools.internal.transport;

import java.net.InetSocketAddress;
import java.net.Proxy;
import java.util.Objects;
import java.util.Optional;

import com.google.genai.Client;
import com.google.genai.types.ClientOptions;
import com.google.genai.types.ProxyOptions;
import com.google.genai.types.ProxyType;
import okhttp3.Authenticator;
import okhttp3.Credentials;
import okhttp3.Dispatcher;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

import dev.geminitools.internal.support.PrivateMembers;

/**
 * The {@link ClientOptions} on an SDK builder. The SDK ignores them beside an HTTP client
 * of ours, and has no getter for them.
 */
final class BuilderOptions {

	private static final String PROXY_AUTHORIZATION = "Proxy-Authorization";

	private final Client.Builder builder;

	private final Optional<ClientOptions> given;

	BuilderOptions(Client.Builder builder) {
		this.builder = builder;
		this.given = PrivateMembers.CLIENT_OPTIONS.get(builder);
	}

	// Leaves the builder as it was.
	Client buildWith(ClientOptions options) {
		try {
			return this.builder.clientOptions(options).build();
		}
		finally {
			PrivateMembers.CLIENT_OPTIONS.set(this.builder, this.given);
		}
	}

	// Where both name a proxy, the OkHttp settings win, as they do in the SDK.
	OkHttpClient appliedTo(OkHttpClient.@Nullable Builder settings) {
		ClientOptions options = this.given.orElseGet(() -> ClientOptions.builder().build());
		OkHttpClient custom = options.customHttpClient().orElse(null);
		OkHttpClient base = (settings != null) ? settings.build()
				: Objects.requireNonNullElseGet(custom, OkHttpClient::new);
		OkHttpClient.Builder http = base.newBuilder();
		if (base.proxy() == null && custom != null && custom.proxy() != null) {
			http.proxy(custom.proxy()).proxyAuthenticator(custom.proxyAuthenticator());
		}
		else if (base.proxy() == null) {
			options.proxyOptions().ifPresent((proxy) -> apply(proxy, http));
		}
		if (options.maxConnections().isPresent() || options.maxConnectionsPerHost().isPresent()) {
			Dispatcher dispatcher = new Dispatcher();
			options.maxConnections().ifPresent(dispatcher::setMaxRequests);
			options.maxConnectionsPerHost().ifPresent(dispatcher::setMaxRequestsPerHost);
			http.dispatcher(dispatcher);
		}
		return http.build();
	}

	private static void apply(ProxyOptions proxy, OkHttpClient.Builder http) {
		ProxyType.Known type = proxy.type().map(ProxyType::knownEnum).orElse(ProxyType.Known.HTTP);
		if (type == ProxyType.Known.DIRECT) {
			http.proxy(Proxy.NO_PROXY);
			return;
		}
		Assert.isTrue(type == ProxyType.Known.HTTP || type == ProxyType.Known.SOCKS,
				"The type in ProxyOptions must be HTTP, SOCKS or DIRECT");
		Assert.isTrue(proxy.host().isPresent() && proxy.port().isPresent(), "ProxyOptions need a host and a port");
		Assert.isTrue(proxy.username().isPresent() == proxy.password().isPresent(),
				"ProxyOptions need both a username and a password, or neither");
		http.proxy(new Proxy(Proxy.Type.valueOf(type.name()),
				new InetSocketAddress(proxy.host().get(), proxy.port().get())));
		proxy.username()
			.ifPresent((user) -> http.proxyAuthenticator(once(Credentials.basic(user, proxy.password().get()))));
	}

	private static Authenticator once(String credentials) {
		return (route, response) -> (response.request().header(PROXY_AUTHORIZATION) != null) ? null
				: response.request().newBuilder().header(PROXY_AUTHORIZATION, credentials).build();
	}

}
