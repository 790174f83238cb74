package dev.geminitools.samples.smoke;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import com.sun.net.httpserver.HttpServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.model.chat.client.autoconfigure.ChatClientBuilderConfigurer;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.test.MockGeminiExtension;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(MockGeminiExtension.class)
class SecondProviderTests {

	private static final String COMPLETION = """
			{"id":"1","object":"chat.completion","created":1,"model":"m","choices":[{"index":0,"finish_reason":"stop",
			"message":{"role":"assistant","content":"{\\"sky\\":\\"rain\\",\\"celsius\\":9}"}}]}""";

	private final List<String> requests = new CopyOnWriteArrayList<>();

	private HttpServer openAi;

	@BeforeEach
	void start() throws IOException {
		this.openAi = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
		this.openAi.createContext("/", (exchange) -> {
			this.requests.add(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
			exchange.getResponseHeaders().set("content-type", "application/json");
			exchange.sendResponseHeaders(200, 0);
			exchange.getResponseBody().write(COMPLETION.getBytes(StandardCharsets.UTF_8));
			exchange.close();
		});
		this.openAi.start();
	}

	@AfterEach
	void stop() {
		this.openAi.stop(0);
	}

	@Test
	void otherModelsRequestsAreTheSameWithAndWithoutTheStarter(MockGeminiServer gemini) {
		gemini.enqueue(Reply.call("final_answer", "{\"sky\":\"sun\",\"celsius\":20}"));
		for (boolean enabled : List.of(true, false)) {
			new ApplicationContextRunner().withUserConfiguration(BothModels.class, WeatherTools.class)
				.withBean(Client.class,
						() -> Client.builder()
							.apiKey("dummy")
							.httpOptions(HttpOptions.builder().baseUrl(gemini.baseUrl()).build())
							.build())
				.withPropertyValues("gemini-tools.enabled=" + enabled, "gemini-tools.include=*",
						"gemini-tools.output.mode=tool", "spring.ai.openai.api-key=dummy",
						"spring.ai.openai.base-url=http://127.0.0.1:" + this.openAi.getAddress().getPort())
				.run((context) -> {
					ask(context, OpenAiChatModel.class).call().entity(WeatherTools.Weather.class);
					ask(context, OpenAiChatModel.class).tools(context.getBean(WeatherTools.class))
						.call()
						.entity(WeatherTools.Weather.class);
					if (enabled) {
						assertThat(ask(context, GeminiChatModel.class).call().entity(WeatherTools.Weather.class).sky())
							.isEqualTo("sun");
					}
				});
		}
		assertThat(this.requests).hasSize(4);
		assertThat(this.requests.subList(0, 2)).isEqualTo(this.requests.subList(2, 4));
		assertThat(gemini.lastRequest()).offeredTools().containsExactly("weather", "final_answer");
	}

	private static ChatClient.ChatClientRequestSpec ask(ApplicationContext context, Class<? extends ChatModel> model) {
		return context.getBean(ChatClientBuilderConfigurer.class)
			.configure(ChatClient.builder(context.getBean(model)))
			.build()
			.prompt("Oslo?");
	}

	@EnableAutoConfiguration
	static class BothModels {

	}

}
