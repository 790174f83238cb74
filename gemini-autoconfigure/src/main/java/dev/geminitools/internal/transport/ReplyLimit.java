package dev.geminitools.internal.transport;

import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

import okhttp3.Interceptor;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.Buffer;
import okio.ForwardingSource;
import okio.Okio;
import okio.Source;
import org.springframework.util.unit.DataSize;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.internal.support.Json;

/**
 * Ends a reply before it fills the heap. It counts what is read, after decompression.
 */
final class ReplyLimit implements Interceptor {

	private static final DataSize LIMIT = DataSize
		.ofMegabytes(Math.min(128, DataSize.ofBytes(Runtime.getRuntime().maxMemory() / 4).toMegabytes()));

	// Each layer above joins a stream's text anew, so it costs many times its size.
	private static final long TEXT_LIMIT = LIMIT.toBytes() / 16;

	private static final int LENGTH_OF_OTHER_PART = 256;

	static Consumer<JsonNode> withTextLimit(Consumer<JsonNode> chunks) {
		AtomicLong length = new AtomicLong();
		return (chunk) -> {
			for (JsonNode candidate : chunk.path("candidates")) {
				for (JsonNode part : candidate.path("content").path("parts")) {
					length.addAndGet(part.has("text") ? Json.string(part, "text").length() : LENGTH_OF_OTHER_PART);
				}
			}
			if (length.get() > TEXT_LIMIT) {
				throw new GeminiReplyException("The stream's text is larger than the limit of " + TEXT_LIMIT
						+ " characters, so it was ended.");
			}
			chunks.accept(chunk);
		};
	}

	static void check(long bytes) {
		if (bytes > LIMIT.toBytes()) {
			throw exceeded();
		}
	}

	private static GeminiReplyException exceeded() {
		return new GeminiReplyException("The reply is larger than the limit of " + LIMIT.toMegabytes()
				+ " MB (128 MB, or a quarter of the heap if that is less), so it was dropped.");
	}

	@Override
	public Response intercept(Chain chain) throws IOException {
		Response response = chain.proceed(chain.request());
		ResponseBody body = Objects.requireNonNull(response.body());
		if (body.contentLength() > LIMIT.toBytes()) {
			response.close();
			throw exceeded();
		}
		if (body.contentLength() >= 0) {
			return response;
		}
		Source counted = new ForwardingSource(body.source()) {

			private long total;

			@Override
			public long read(Buffer sink, long byteCount) throws IOException {
				long read = super.read(sink, byteCount);
				this.total += read;
				check(this.total);
				return read;
			}

		};
		return response.newBuilder()
			.body(ResponseBody.create(Okio.buffer(counted), body.contentType(), body.contentLength()))
			.build();
	}

}
