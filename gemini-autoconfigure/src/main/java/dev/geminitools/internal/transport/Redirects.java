package dev.geminitools.internal.transport;

import java.io.IOException;

import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/**
 * Follows the redirects that keep a request whole and its credentials on their server.
 * OkHttp's own would take the API key anywhere.
 */
final class Redirects implements Interceptor {

	static final int MAX_HOPS = 5;

	@Override
	public Response intercept(Chain chain) throws IOException {
		Response response = chain.proceed(chain.request());
		for (int hop = 0; hop < MAX_HOPS; hop++) {
			HttpUrl target = target(response);
			if (target == null || !keepsRequest(response) || !isSameServer(response.request().url(), target)) {
				break;
			}
			response.close();
			response = chain.proceed(chain.request().newBuilder().url(target).build());
		}
		return response;
	}

	static @Nullable HttpUrl target(Response response) {
		String location = response.isRedirect() ? response.header("Location") : null;
		return (location != null) ? response.request().url().resolve(location) : null;
	}

	private static boolean keepsRequest(Response response) {
		return response.code() == 307 || response.code() == 308 || "GET".equals(response.request().method());
	}

	static boolean isSameServer(HttpUrl from, HttpUrl to) {
		boolean upgrade = !from.isHttps() && from.port() == 80 && to.isHttps() && to.port() == 443;
		return from.host().equals(to.host())
				&& (upgrade || (from.isHttps() == to.isHttps() && from.port() == to.port()));
	}

}
