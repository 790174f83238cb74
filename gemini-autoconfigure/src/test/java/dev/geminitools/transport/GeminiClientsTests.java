package dev.geminitools.transport;

import java.util.Map;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.BuiltinTools;

import static org.assertj.core.api.Assertions.assertThat;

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

}
