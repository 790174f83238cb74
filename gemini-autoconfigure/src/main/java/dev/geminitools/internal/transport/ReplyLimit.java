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

import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.internal.wire.ReplySize;

/**
 * Holds what is read of one response to the {@link ReplySize limit}, after decompression.
 */
final class ReplyLimit implements Interceptor {

	@Override
	public Response intercept(Chain chain) throws IOException {
		Response response = chain.proceed(chain.request());
		ResponseBody body = Objects.requireNonNull(response.body());
		try {
			ReplySize.check(body.contentLength());
		}
		catch (GeminiReplyException ex) {
			response.close();
			throw ex;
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
				ReplySize.check(this.total);
				return read;
			}

		};
		return response.newBuilder()
			.body(ResponseBody.create(Okio.buffer(counted), body.contentType(), body.contentLength()))
			.build();
	}

}
