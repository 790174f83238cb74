package dev.geminitools.samples.smoke;

import java.util.ArrayList;
import java.util.List;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.ai.chat.client.ChatClient;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.error.GeminiExchangeFailure;
import dev.geminitools.test.MockGeminiExtension;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

@ExtendWith(MockGeminiExtension.class)
class NetworkSnippetTests {

	@Test
	void failureGivesItsRequest(MockGeminiServer gemini) {
		gemini.enqueue(Reply.error(403, "No"));
		List<String> bugReports = new ArrayList<>();
		HttpOptions http = HttpOptions.builder().baseUrl(gemini.baseUrl()).build();
		try (Client client = Client.builder().apiKey("dummy").httpOptions(http).build()) {
			ChatClient chat = ChatClient.create(GeminiChatModel.builder(client).build());
			Throwable failure = catchThrowable(() -> chat.prompt("Hello").call().content());
			if (failure instanceof GeminiExchangeFailure exchange && exchange.getRequest() != null) {
				bugReports.add(exchange.getRequest().body());
			}
		}
		assertThat(bugReports).singleElement().asString().contains("Hello");
	}

}
