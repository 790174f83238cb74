package dev.geminitools.transport;

import java.util.List;
import java.util.concurrent.TimeUnit;

import okhttp3.mockwebserver.MockResponse;
import org.junit.jupiter.api.Test;
import reactor.test.StepVerifier;

import dev.geminitools.chat.GeminiChatModelBuilder;
import dev.geminitools.error.GeminiApiException;
import dev.geminitools.error.GeminiConnectionException;
import dev.geminitools.error.GeminiTransientApiException;
import dev.geminitools.support.Delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class EventStreamTests extends AbstractWireTests {

	private static final String ERROR = "{\"error\":{\"code\":400,\"message\":\"Because of a \\\"}\\\"\"}}";

	// A and B stand for the two chunks, E for the error.
	private MockResponse events(String template) {
		return body(template.replace("<A>", chunk("å")).replace("<B>", lastChunk("b")).replace("<E>", ERROR));
	}

	@Test
	void everyFormOfTheStandardAndOfGatewaysIsReadWhole() {
		GeminiChatModelBuilder model = model().retryPolicy(NO_RETRIES);
		for (String stream : List.of("\ufeffdata: <A>\n\ndata: <B>\n\n", "data:<A>\r\n\r\ndata:<B>\r\n\r\n",
				"data: <A>\r\rdata: <B>\r\r", "data: <A>\n\ndata: <B>\n\ndata: [DONE]\n\n",
				"data: <A>\n\ndata: <B>\n\ndata: [DONE]", "data:\n\ndata: <A>\n\ndata\n\ndata: \n\ndata: <B>\n\n",
				": hello\nretry: 10\n\nid: 1\nevent: message\ndata: <A>\n\n:\n\ndata: <B>",
				"x-trace: 1\ndata: <A>\nunknown\n\nevent: ping\ndata: 17\n\ndata: <B>\n\nx-done: 1\n\n",
				"data: <A>\r\n\r\ndata: " + lastChunk("b").replace("[{\"content", "[\r\ndata: {\"content") + "\r\n\r\n",
				"<A>\n<B>\n")) {
			this.server.enqueue(events(stream));
			assertThat(ask(Delivery.STREAM, model)).as(stream).isEqualTo("åb");
			MockResponse byteByByte = events(stream);
			this.server.enqueue((this.wire != Wire.HTTP_2) ? byteByByte.setChunkedBody(byteByByte.getBody(), 1)
					: byteByByte.throttleBody(1, 0, TimeUnit.SECONDS));
			assertThat(ask(Delivery.STREAM, model)).as(stream).isEqualTo("åb");
		}
	}

	@Test
	void errorBetweenEventsEndsTheStream() {
		GeminiChatModelBuilder model = model();
		for (String error : List.of("<E>\n\n", "<E>\n", "  <E>\r", "[<E>]\n", "[\n<E>\n]\n", "data: <E>\n\n",
				"data: [<E>]\n\n", "event: error\ndata: <E>\n\n",
				"event: error\ndata: {\"code\":400,\"message\":\"Because of a\"}\n\n",
				"{\n  \"error\": {\n    \"code\": 400,\n\n    \"message\": \"Because of a\"\n  }}\n")) {
			this.server.enqueue(events("data: <A>\n\n" + error + "data: <B>\n\n"));
			StepVerifier.create(model.build().stream("Go"))
				.expectNext("å")
				.expectErrorSatisfies((failure) -> assertThat(failure).as(error)
					.isInstanceOf(GeminiApiException.class)
					.hasMessageContaining("Because of a"))
				.verify(Delivery.PATIENCE);
		}
	}

	@Test
	void errorAfterTheLastChunkIsStillTheError() {
		this.server.enqueue(events("data: <B>\n\nevent: error\ndata: upstream gone\n\n"));
		assertThatExceptionOfType(GeminiTransientApiException.class).isThrownBy(() -> ask(Delivery.STREAM, model()))
			.withMessageContaining("upstream gone");
	}

	@Test
	void streamThatEndsInsideAChunkOrAnErrorFails() {
		for (String end : List.of("data: {\"candid", "{\"error\": {\n")) {
			this.server.enqueue(events("data: <B>\n\n" + end));
			assertThatExceptionOfType(GeminiConnectionException.class).isThrownBy(() -> ask(Delivery.STREAM, model()))
				.withMessageContaining("middle of a chunk");
		}
	}

	@Test
	void callMayStartWithAByteOrderMark() {
		this.server.enqueue(events("\ufeff<B>"));
		assertThat(ask(Delivery.CALL, model())).isEqualTo("b");
	}

}
