package dev.geminitools.transport;

import java.time.Duration;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.BuiltinTools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

class GeminiClientsTests extends AbstractGeminiTests {

	@ParameterizedTest
	@EnumSource
	void clientsExtraBodyIsMergedIntoTheRequest(Delivery delivery) {
		HttpOptions http = HttpOptions.builder()
			.baseUrl(this.gemini.baseUrl())
			.extraBody(Map.of("generationConfig", Map.of("seed", 7), "toolConfig",
					Map.of("retrievalConfig", Map.of("languageCode", "nb"))))
			.build();
		Client client = GeminiClients.build(developerApi(this.gemini).httpOptions(http));
		this.gemini.enqueue(Reply.text("ok"));
		delivery.content(ask(model(client, GEMINI_3)).tools(this.weather, BuiltinTools.googleSearch()));
		assertThat(this.gemini.lastRequest().rawBody()).containsOnlyOnce("toolConfig");
		assertThat(sent("/toolConfig"))
			.isEqualTo(json("{'includeServerSideToolInvocations':true,'retrievalConfig':{'languageCode':'nb'}}"));
		assertThat(sent("/generationConfig/seed").intValue()).isEqualTo(7);
	}

	@Test
	void buildersAreLeftAsTheyWere() {
		OkHttpClient.Builder http = new OkHttpClient.Builder().readTimeout(Duration.ofSeconds(7));
		Client.Builder builder = developerApi(this.gemini);
		GeminiClients.build(builder, http);
		assertThat(http.interceptors()).isEmpty();
		assertThat(http.networkInterceptors()).isEmpty();
		assertThat(http.build().readTimeoutMillis()).isEqualTo(7000);
		assertThat(builder).extracting("clientOptions").isEqualTo(Optional.empty());
	}

	@Test
	void eachRequestHasItsOwnOptions() {
		ChatClient chat = chat(model());
		this.gemini.respondWith((request) -> Reply.text("ok"));
		for (int limit : List.of(10, 20, 10)) {
			for (Delivery delivery : Delivery.values()) {
				delivery.content(chat.prompt("Go").options(GoogleGenAiChatOptions.builder().maxOutputTokens(limit)));
				assertThat(sent("/generationConfig/maxOutputTokens").intValue()).isEqualTo(limit);
				assertThat(this.gemini.lastRequest().isStream()).isEqualTo(delivery == Delivery.STREAM);
			}
		}
	}

	@Test
	void credentialsAreAskedForEachRequest() {
		AtomicInteger issued = new AtomicInteger();
		GoogleCredentials shortLived = new GoogleCredentials() {

			@Override
			public AccessToken refreshAccessToken() {
				return new AccessToken("token-" + issued.incrementAndGet(), new Date(0));
			}

		};
		GeminiChatModel model = model(GeminiClients.build(vertexAi(this.gemini).credentials(shortLived)), GEMINI_3)
			.build();
		this.gemini.respondWith((request) -> Reply.text("ok"));
		model.call("Go");
		model.call("Go");
		assertThat(this.gemini.requests()).extracting((request) -> request.header("authorization"))
			.containsExactly("Bearer token-1", "Bearer token-2");
	}

	@Test
	void replyWithoutEndFailsAndItsConnectionIsClosed() {
		this.gemini.enqueue(Reply.endless(), Reply.endless(), Reply.endlessEvent());
		for (Delivery delivery : List.of(Delivery.CALL, Delivery.STREAM, Delivery.STREAM)) {
			assertThatExceptionOfType(GeminiReplyException.class).isThrownBy(() -> delivery.lastResponse(ask()))
				.withMessageContaining("larger than the limit");
			await().until(() -> this.gemini.activeExchanges() == 0);
		}
	}

	@Test
	void replyWithALargeImageIsWithinTheLimit() {
		String image = "A".repeat(32_000_000);
		this.gemini.enqueue(
				Reply.parts(text("{'inlineData':{'mimeType':'image/png','data':'") + image + "\"}}").andText("ok"));
		assertThat(ask().call().content()).isEqualTo("ok");
	}

	@Test
	void interruptClosesTheConnection() {
		this.gemini.enqueue(Reply.silence());
		ExecutorService callers = Executors.newSingleThreadExecutor();
		callers.submit(() -> ask().call().content());
		await().atMost(Delivery.PATIENCE).until(() -> this.gemini.activeExchanges() == 1);
		callers.shutdownNow();
		await().until(() -> this.gemini.activeExchanges() == 0);
	}

}
