package dev.geminitools.internal.transport;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;

import okhttp3.Request;
import okio.Buffer;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiExchangeFailure;
import dev.geminitools.error.GeminiSentRequest;
import dev.geminitools.internal.support.Json;

/**
 * A request as exceptions and the log show it. Nothing is copied until somebody looks.
 */
final class SentRequest implements GeminiSentRequest {

	private final String model;

	private final Request request;

	private final Secrets secrets;

	SentRequest(String model, Request request, Secrets secrets) {
		this.model = model;
		this.request = request;
		this.secrets = secrets;
	}

	@Override
	public String model() {
		return this.model;
	}

	@Override
	public String url() {
		return this.secrets.hide(this.request.url().newBuilder().username("").password("").toString());
	}

	@Override
	public String body() {
		return this.secrets.hide(Json.write(json()));
	}

	JsonNode json() {
		Buffer body = new Buffer();
		try {
			Objects.requireNonNull(this.request.body()).writeTo(body);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
		JsonNode json = Json.MAPPER.readTree(body.inputStream());
		Secrets.hideInTools(json.path("tools"));
		return json;
	}

	String headers() {
		return this.secrets.describe(this.request.headers());
	}

	void addTo(RuntimeException failure) {
		if (failure instanceof GeminiExchangeFailure exchange) {
			exchange.initRequest(this);
		}
	}

	@Override
	public String toString() {
		return this.request.method() + " " + url();
	}

}
