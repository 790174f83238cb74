package dev.geminitools.transport;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

import com.google.genai.Client;
import com.google.genai.Models;
import com.google.genai.ResponseStream;
import com.google.genai.errors.ApiException;
import com.google.genai.types.ClientOptions;
import com.google.genai.types.Content;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.GenerateContentResponse;
import com.google.genai.types.HttpOptions;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.tck.TestObservationRegistry;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockito.ArgumentCaptor;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.test.util.ReflectionTestUtils;

import dev.geminitools.error.GeminiApiException;
import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.RecordedRequest;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyList;
import static org.mockito.ArgumentMatchers.anyString;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.BDDMockito.given;
import static org.mockito.BDDMockito.then;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.times;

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
	void listenerSeesTheCallsObservation() {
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
	void stubThatAnswersWithAMockSaysWhatToDo() {
		Client client = mock(Client.class);
		Models models = mock(Models.class);
		ReflectionTestUtils.setField(client, "models", models);
		given(models.generateContent(anyString(), anyList(), any())).willReturn(mock(GenerateContentResponse.class));
		assertThatExceptionOfType(GeminiRequestException.class)
			.isThrownBy(() -> ask(model(client, GEMINI_3)).call().content())
			.withMessageContaining("Make a real one");
	}

	@ParameterizedTest
	@CsvSource({ "0,10000", "3,3000" })
	void connectingHasTheClientsLimitOrElseTenSeconds(int seconds, int millis) {
		AtomicInteger seen = new AtomicInteger();
		OkHttpClient http = new OkHttpClient.Builder().connectTimeout(Duration.ofSeconds(seconds))
			.addInterceptor((chain) -> {
				seen.set(chain.connectTimeoutMillis());
				return chain.proceed(chain.request());
			})
			.build();
		this.gemini.enqueue(Reply.text("ok"));
		model(developerApi(this.gemini).clientOptions(ClientOptions.builder().customHttpClient(http).build()).build(),
				GEMINI_3)
			.build()
			.call("Go");
		assertThat(seen).hasValue(millis);
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void stubGetsTheRequestInTheSdksTypesAndItsReplyIsRead(boolean plain) {
		Client client = plain ? developerApi(this.gemini).build() : GeminiClients.build(developerApi(this.gemini));
		ChatClient chat = chat(model(client, GEMINI_3));
		Models models = mock(Models.class);
		ReflectionTestUtils.setField(client, "models", models);
		given(models.generateContent(anyString(), anyList(), any())).willReturn(GenerateContentResponse.fromJson(text(
				"{'candidates':[{'content':{'parts':[{'functionCall':{'name':'weather','args':{'city':'Oslo'}}}]}}]}")),
				GenerateContentResponse.fromJson(AbstractWireTests.chunk("stubbed")));
		assertThat(chat.prompt("Go").system("Be brief").tools(this.weather).call().content()).isEqualTo("stubbed");
		ArgumentCaptor<List<Content>> contents = ArgumentCaptor.captor();
		ArgumentCaptor<GenerateContentConfig> config = ArgumentCaptor.captor();
		then(models).should(times(2)).generateContent(eq(GEMINI_3), contents.capture(), config.capture());
		assertThat(contents.getValue()).map((content) -> content.role().get()).containsExactly("user", "model", "user");
		assertThat(contents.getValue().get(0).text()).isEqualTo("Go");
		assertThat(config.getValue().systemInstruction().get().text()).isEqualTo("Be brief");
		assertThat(config.getValue().tools().get().get(0).functionDeclarations().get().get(0).name())
			.contains("weather");
		assertThat(this.gemini.requests()).isEmpty();
	}

	@Test
	void stubbedStreamAndFailureAreRead() {
		Client client = mock(Client.class);
		Models models = mock(Models.class);
		ReflectionTestUtils.setField(client, "models", models);
		ResponseStream<GenerateContentResponse> stream = mock();
		given(stream.iterator()).willReturn(Stream.of(AbstractWireTests.chunk("a"), AbstractWireTests.lastChunk("b"))
			.map(GenerateContentResponse::fromJson)
			.iterator());
		given(models.generateContentStream(anyString(), anyList(), any())).willReturn(stream)
			.willThrow(new ApiException(403, "PERMISSION_DENIED", "Because"));
		assertThat(Delivery.STREAM.content(ask(model(client, GEMINI_3)))).isEqualTo("ab");
		assertThatExceptionOfType(GeminiApiException.class)
			.isThrownBy(() -> Delivery.STREAM.content(ask(model(client, GEMINI_3))))
			.withMessageContaining("Because");
	}

	@ParameterizedTest
	@ValueSource(strings = { "key", "credentials", "express" })
	void requestIsAddressedAndAuthorisedAsTheClientsOwnAre(String backend) {
		Client.Builder builder = "credentials".equals(backend) ? vertexAi(this.gemini)
				: developerApi(this.gemini).vertexAI("express".equals(backend));
		Client client = builder
			.httpOptions(HttpOptions.builder()
				.baseUrl(this.gemini.baseUrl())
				.apiVersion("v1")
				.headers(Map.of("X-Gateway-Key", "gateway-secret", "user-agent", "shop/1"))
				.extraBody(Map.of("generationConfig", Map.of("seed", 7)))
				.build())
			.build();
		this.gemini.enqueue(Reply.text("theirs"), Reply.text("ours"));
		client.models.generateContent(GEMINI_3, "Go", null);
		assertThat(ask(model(client, GEMINI_3)).call().content()).isEqualTo("ours");
		RecordedRequest theirs = this.gemini.requests().get(0);
		RecordedRequest ours = this.gemini.lastRequest();
		assertThat(ours.path()).isEqualTo(theirs.path());
		assertThat(List.of("X-Gateway-Key", "User-Agent", "x-goog-api-client", "x-goog-api-key", "Authorization"))
			.allSatisfy((name) -> assertThat(ours.header(name)).isEqualTo(theirs.header(name)));
		assertThat(sent("/generationConfig/seed").asInt()).isEqualTo(7);
	}

	@Test
	void clientsOwnTimeoutDoesNotEndAHealthyStream() {
		Client client = developerApi(this.gemini)
			.httpOptions(HttpOptions.builder().baseUrl(this.gemini.baseUrl()).timeout(50).headers(Map.of()).build())
			.build();
		this.gemini.enqueue(Reply.stream("a", "b").withChunkDelay(Duration.ofMillis(200)));
		assertThat(Delivery.STREAM.content(ask(model(client, GEMINI_3)))).isEqualTo("ab");
		assertThat(this.gemini.lastRequest().header("X-Server-Timeout")).isNull();
	}

}
