package dev.geminitools.samples.smoke;

import java.time.Duration;
import java.util.List;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Bean;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.chat.GeminiResponse;
import dev.geminitools.output.OutputMode;
import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.schema.SchemaRule;
import dev.geminitools.test.AutoConfigureMockGemini;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.BuiltinTools;
import dev.geminitools.tool.GeminiToolCallbackResolver;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The manual's examples, run.
 */
@SpringBootTest
@AutoConfigureMockGemini
class ManualSnippetTests {

	private static final String ADVICE = "{\"clothing\":[\"coat\"],\"umbrella\":true}";

	private final MockGeminiServer gemini;

	private final ChatClient chat;

	ManualSnippetTests(@Autowired MockGeminiServer gemini, @Autowired ChatClient.Builder builder) {
		this.gemini = gemini;
		this.chat = builder.build();
	}

	@Test
	void typedAnswer() {
		ChatClient chat = this.chat;
		this.gemini.enqueue(Reply.call("final_answer", ADVICE), Reply.text(ADVICE));
		Advice advice = chat.prompt("What do I wear in Oslo?").call().entity(Advice.class);
		assertThat(advice.umbrella()).isTrue();
		Advice chosen = chat.prompt("What do I wear in Oslo?")
			.advisors(GeminiAdvisorParams.outputMode(OutputMode.NATIVE))
			.call()
			.entity(Advice.class);
		assertThat(chosen).isEqualTo(advice);
	}

	@Test
	void toolsForOneRequest(@Autowired GeminiToolCallbackResolver resolver) {
		ChatClient chat = this.chat;
		MockGeminiServer gemini = this.gemini;
		gemini.enqueue(Reply.call("weather", "{\"city\":\"Oslo\"}"), Reply.text("Yes"));
		chat.prompt("Will it rain in Oslo?").tools(List.of(resolver.select("weather*"))).call().content();
		assertThat(gemini.lastRequest()).offeredTools().containsExactly("weather");
		assertThat(gemini.lastRequest()).toolsThatRan().containsExactly("weather");
		assertThat(gemini.lastRequest()).changedSchemas(resolver.select("*")).isEmpty();
	}

	@Test
	void sources() {
		ChatClient chat = this.chat;
		this.gemini.enqueue(Reply.text("A concert").withSource("Oslo", "https://example.com/oslo"));
		ChatResponse response = chat.prompt("What is on in Oslo?")
			.tools(BuiltinTools.googleSearch())
			.call()
			.chatResponse();
		List<GeminiResponse.Source> sources = GeminiResponse.from(response).sources();
		assertThat(sources).extracting(GeminiResponse.Source::title).containsExactly("Oslo");
	}

	@Test
	void ownClient() {
		String apiKey = "dummy";
		String gateway = this.gemini.baseUrl();
		this.gemini.enqueue(Reply.text("Hello"));
		Client client = GeminiClients.build(
				Client.builder().apiKey(apiKey).httpOptions(HttpOptions.builder().baseUrl(gateway).build()),
				new OkHttpClient.Builder().connectTimeout(Duration.ofSeconds(3)));
		assertThat(GeminiChatModel.builder(client).build().call("Hi")).isEqualTo("Hello");
	}

	@Test
	void ownRule() {
		assertThat(new GeminiSchemaPostProcessor(15, List.of(dropLargeMaxItems()))
			.processOutputSchema("{\"maxItems\":500}")
			.json()).isEqualTo("{}");
	}

	@Bean
	SchemaRule dropLargeMaxItems() {
		return (schema, context) -> {
			if (schema.path("maxItems").asInt(0) > 100) {
				schema.remove("maxItems");
				context.loosened("Removed a large 'maxItems'");
			}
		};
	}

	record Advice(List<String> clothing, boolean umbrella) {
	}

}
