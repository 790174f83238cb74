package dev.geminitools.transport;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

import com.google.genai.Client;
import com.google.genai.Models;
import com.google.genai.types.ClientOptions;
import com.google.genai.types.GenerateContentResponse;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.tck.TestObservationRegistry;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.test.util.ReflectionTestUtils;

import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyList;
import static org.mockito.ArgumentMatchers.anyString;
import static org.mockito.BDDMockito.given;
import static org.mockito.Mockito.mock;

/**
 * An application's {@link Client} that {@link GeminiClients} did not build.
 */
class PlainClientTests extends AbstractGeminiTests {

	@ParameterizedTest
	@EnumSource
	void gatewaysHeartbeatAndClosingWordAreIgnored(Delivery delivery) {
		String chunk = AbstractWireTests.lastChunk("ok");
		this.gemini.enqueue((delivery != Delivery.STREAM) ? Reply.raw("\ufeff", chunk)
				: Reply.raw("data:\n\n", "data: " + chunk + "\n\n", "data: [DONE]\n\n"));
		assertThat(delivery.content(ask(model(developerApi(this.gemini).build(), GEMINI_3)))).isEqualTo("ok");
	}

	@Test
	void streamWithoutEndFails() {
		this.gemini.enqueue(Reply.endless());
		assertThatExceptionOfType(GeminiReplyException.class)
			.isThrownBy(() -> Delivery.STREAM.lastResponse(ask(model(developerApi(this.gemini).build(), GEMINI_3))))
			.withMessageContaining("larger than the limit");
	}

	@Test
	void interceptorRunsOnTheCallersThread() {
		AtomicReference<Thread> seen = new AtomicReference<>();
		OkHttpClient http = new OkHttpClient.Builder().addInterceptor((chain) -> {
			seen.set(Thread.currentThread());
			return chain.proceed(chain.request());
		}).build();
		Client client = developerApi(this.gemini).clientOptions(ClientOptions.builder().customHttpClient(http).build())
			.build();
		this.gemini.enqueue(Reply.text("ok"));
		model(client, GEMINI_3).build().call("Go");
		assertThat(seen).hasValue(Thread.currentThread());
	}

	@Test
	void callOnAnotherThreadKeepsItsObservation() {
		ObservationRegistry registry = TestObservationRegistry.create();
		AtomicReference<Observation> seen = new AtomicReference<>();
		OkHttpClient http = new OkHttpClient.Builder().eventListenerFactory((call) -> {
			seen.set(registry.getCurrentObservation());
			return okhttp3.EventListener.NONE;
		}).build();
		Client client = developerApi(this.gemini).clientOptions(ClientOptions.builder().customHttpClient(http).build())
			.build();
		this.gemini.enqueue(Reply.text("ok"));
		model(client, GEMINI_3).observationRegistry(registry).build().call("Go");
		assertThat(seen.get().getContext().getName()).isEqualTo("gen_ai.client.operation");
	}

	@ParameterizedTest
	@EnumSource
	void mockWithoutAnAnswerSaysWhatToDo(Delivery delivery) {
		Client withModels = mock(Client.class);
		ReflectionTestUtils.setField(withModels, "models", mock(Models.class));
		for (Client client : List.of(mock(Client.class), withModels)) {
			ChatClient.ChatClientRequestSpec request = ask(model(client, GEMINI_3));
			assertThatExceptionOfType(GeminiRequestException.class).isThrownBy(() -> delivery.content(request))
				.withMessageContainingAll("is a mock", "MockGeminiServer");
		}
	}

	@Test
	void stubbedReplyIsRead() {
		Client client = mock(Client.class);
		Models models = mock(Models.class);
		ReflectionTestUtils.setField(client, "models", models);
		given(models.generateContent(anyString(), anyList(), any()))
			.willReturn(GenerateContentResponse.fromJson(AbstractWireTests.chunk("stubbed")));
		assertThat(ask(model(client, GEMINI_3)).call().content()).isEqualTo("stubbed");
	}

}
