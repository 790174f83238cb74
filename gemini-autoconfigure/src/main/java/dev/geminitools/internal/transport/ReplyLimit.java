package dev.geminitools.internal.transport;

import java.io.IOException;
import java.util.Objects;

import okhttp3.Interceptor;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.Buffer;
import okio.ForwardingSource;
import okio.Okio;
import okio.Source;
import org.springframework.util.unit.DataSize;

import dev.geminitools.error.GeminiReplyException;

/**
 * Ends a reply before it fills the heap. It counts what is read, after decompression.
 */
final class ReplyLimit implements Interceptor {

	private static final DataSize LIMIT = DataSize
		.ofMegabytes(Math.min(128, DataSize.ofBytes(Runtime.getRuntime().maxMemory() / 4).toMegabytes()));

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
