package dev.geminitools.internal.transport;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

import okhttp3.Interceptor;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.Buffer;
import okio.BufferedSink;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.wire.GeminiRequest;

/**
 * One attempt on a client from {@code GeminiClients}. The SDK addresses and authorises
 * the request; this completes its body without parsing it again, and takes over a
 * streamed reply.
 */
public final class Exchange implements AutoCloseable {

	// The SDK's blocking methods run interceptors on the caller's thread.
	private static final ThreadLocal<@Nullable Exchange> CURRENT = new ThreadLocal<>();

	private static final MediaType JSON = MediaType.get("application/json; charset=utf-8");

	private final GeminiRequest request;

	private final @Nullable Cancellation stream;

	private @Nullable ResponseBody streamedBody;

	Exchange(GeminiRequest request, @Nullable Cancellation stream) {
		this.request = request;
		this.stream = stream;
	}

	<T> T perform(Supplier<T> sdkCall) {
		CURRENT.set(this);
		try {
			return sdkCall.get();
		}
		finally {
			CURRENT.remove();
		}
	}

	public static Response intercept(Interceptor.Chain chain) throws IOException {
		Exchange exchange = CURRENT.get();
		CURRENT.remove();
		return (exchange != null) ? exchange.proceed(chain) : chain.proceed(chain.request());
	}

	private Response proceed(Interceptor.Chain chain) throws IOException {
		if (this.stream != null) {
			this.stream.onCancel(chain.call()::cancel);
		}
		Request original = chain.request();
		Response response = chain
			.proceed(original.newBuilder().post(complete(Objects.requireNonNull(original.body()))).build());
		if (this.stream == null || !response.isSuccessful()) {
			return response;
		}
		this.streamedBody = response.body();
		return response.newBuilder().body(ResponseBody.create("", JSON)).build();
	}

	private RequestBody complete(RequestBody options) throws IOException {
		Buffer sdkBody = new Buffer();
		options.writeTo(sdkBody);
		List<byte[]> pieces = new ArrayList<>();
		for (Map.Entry<String, List<byte[]>> member : this.request.members().entrySet()) {
			String name = member.getKey();
			pieces.add(((pieces.isEmpty() ? "{\"" : ",\"") + name + "\":").getBytes(StandardCharsets.UTF_8));
			JsonNode extra = take(name, sdkBody);
			pieces.addAll((extra != null) ? List.of(merged(member.getValue(), extra)) : member.getValue());
		}
		boolean empty = sdkBody.size() == "{}".length();
		sdkBody.skip("{".length());
		if (!empty) {
			pieces.add(new byte[] { ',' });
		}
		pieces.add(sdkBody.readByteArray());
		return new PiecedBody(pieces);
	}

	// The client's extraBody can hold one of our members, which must not be sent twice.
	private static @Nullable JsonNode take(String name, Buffer sdkBody) throws IOException {
		if (sdkBody.indexOf(ByteString.encodeUtf8("\"" + name + "\":")) < 0) {
			return null;
		}
		ObjectNode body = (ObjectNode) Json.MAPPER.readTree(sdkBody.readByteArray());
		JsonNode member = body.remove(name);
		sdkBody.write(Json.bytes(body));
		return member;
	}

	private static byte[] merged(List<byte[]> pieces, JsonNode extra) {
		Buffer own = new Buffer();
		pieces.forEach(own::write);
		ObjectNode holder = Json.object("member", Json.MAPPER.readTree(own.readByteArray()));
		JsonNode merged = Json.MAPPER.readerForUpdating(holder).readValue(Json.bytes(Json.object("member", extra)));
		return Json.bytes(merged.path("member"));
	}

	ResponseBody streamedBody() {
		return Objects.requireNonNull(this.streamedBody);
	}

	@Override
	public void close() {
		if (this.streamedBody != null) {
			this.streamedBody.close();
		}
	}

	private static final class PiecedBody extends RequestBody {

		private final List<byte[]> pieces;

		PiecedBody(List<byte[]> pieces) {
			this.pieces = pieces;
		}

		@Override
		public MediaType contentType() {
			return JSON;
		}

		@Override
		public long contentLength() {
			long length = 0;
			for (byte[] piece : this.pieces) {
				length += piece.length;
			}
			return length;
		}

		// Keeps OkHttp from sending it again by itself: there is one retry layer.
		@Override
		public boolean isOneShot() {
			return true;
		}

		@Override
		public void writeTo(BufferedSink sink) throws IOException {
			for (byte[] piece : this.pieces) {
				sink.write(piece);
			}
		}

	}

}
