package dev.geminitools.support;

import java.time.Duration;

import com.google.auth.oauth2.AccessToken;
import com.google.auth.oauth2.GoogleCredentials;
import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.core.retry.RetryPolicy;
import tools.jackson.databind.JsonNode;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.chat.GeminiChatModelBuilder;
import dev.geminitools.internal.support.Json;
import dev.geminitools.test.MockGeminiExtension;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

/**
 * Gives each test a strict mock, and models that reach it through the real SDK.
 */
@ExtendWith(MockGeminiExtension.class)
public abstract class AbstractGeminiTests {

	public static final String GEMINI_2 = "gemini-2.5-flash";

	public static final String GEMINI_3 = "gemini-3.5-flash";

	public static final String VERTEX_TOKEN = "dummy-vertex-token";

	protected static final Reply CALL_WEATHER = Reply.call("weather", "{\"city\":\"Oslo\"}");

	protected final RecordingTool weather = RecordingTool.weather();

	protected MockGeminiServer gemini;

	private boolean followsScript = true;

	@BeforeEach
	void useServer(MockGeminiServer gemini) {
		this.gemini = gemini;
	}

	@AfterEach
	void verifyServer() {
		if (this.followsScript) {
			this.gemini.verify();
		}
	}

	// For a test that provokes a refusal, or shows that a reply is never asked for.
	protected void expectScriptToBreak() {
		this.followsScript = false;
	}

	public static Client.Builder developerApi(MockGeminiServer gemini) {
		return Client.builder()
			.vertexAI(false)
			.apiKey(Applications.API_KEY)
			.httpOptions(HttpOptions.builder().baseUrl(gemini.baseUrl()).build());
	}

	// Default credentials would contact a metadata address.
	public static Client.Builder vertexAi(MockGeminiServer gemini) {
		return Client.builder()
			.vertexAI(true)
			.project("test-project")
			.location("europe-west4")
			.credentials(GoogleCredentials.create(new AccessToken(VERTEX_TOKEN, null)))
			.httpOptions(HttpOptions.builder().baseUrl(gemini.baseUrl()).build());
	}

	public static GeminiChatModelBuilder model(Client client, String model) {
		return GeminiChatModel.builder(client)
			.chosenOptions(ChatOptions.builder().model(model).build())
			.retryPolicy(RetryPolicy.builder().maxRetries(2).delay(Duration.ofMillis(1)).build());
	}

	protected GeminiChatModelBuilder model(String model) {
		return model(GeminiClients.build(developerApi(this.gemini)), model);
	}

	protected GeminiChatModelBuilder model() {
		return model(GEMINI_3);
	}

	protected static ChatClient chat(GeminiChatModelBuilder model) {
		return ChatClient.create(model.build());
	}

	protected ChatClient.ChatClientRequestSpec ask() {
		return ask(model());
	}

	protected static ChatClient.ChatClientRequestSpec ask(GeminiChatModelBuilder model) {
		return chat(model).prompt("Go");
	}

	protected JsonNode sent(String pointer) {
		return Json.MAPPER.readTree(this.gemini.lastRequest().rawBody()).at(pointer);
	}

	protected JsonNode sent(int request, String pointer) {
		return Json.MAPPER.readTree(this.gemini.requests().get(request).rawBody()).at(pointer);
	}

	// Single quotes keep fixtures readable.
	public static String text(String json) {
		return json.replace('\'', '"');
	}

	public static JsonNode json(String json) {
		return Json.MAPPER.readTree(text(json));
	}

}
