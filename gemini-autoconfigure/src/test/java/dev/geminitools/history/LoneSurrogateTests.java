package dev.geminitools.history;

import java.util.List;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.tool.annotation.Tool;

import dev.geminitools.error.ModelFeedbackException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

class LoneSurrogateTests extends AbstractGeminiTests {

	private static final String BROKEN = "a\ud83d? \ude00 \ud83d\ude00";

	private static final String MENDED = "a\ufffd? \ufffd \ud83d\ude00";

	@ParameterizedTest
	@EnumSource
	void halfOfAPairIsSentAsTheReplacementCharacter(Delivery delivery) {
		Applications.against(this.gemini).run((context) -> {
			for (ChatClient chat : List.of(context.getBean(ChatClient.Builder.class).build(), chat(model()))) {
				this.gemini.enqueue(Reply.call("text", "{}").andCall("list", "{}").andCall("failure", "{}"),
						Reply.text("ok"));
				delivery.content(chat.prompt()
					.messages(new UserMessage("b\ud83d"), new AssistantMessage(BROKEN))
					.user(BROKEN)
					.tools(new Halves()));
				assertThat(sent("/contents").findValuesAsString("text")).containsExactly("b\ufffd", MENDED, MENDED);
				assertThat(sent("/contents/4").findValues("response")).hasSize(3)
					.allSatisfy((response) -> assertThat(response.toString()).contains(MENDED));
			}
		});
	}

	@ParameterizedTest
	@EnumSource
	void systemInstructionIsMendedToo(Delivery delivery) {
		this.gemini.enqueue(Reply.text("ok"));
		delivery.content(ask().system(BROKEN));
		assertThat(sent("/systemInstruction").findValuesAsString("text")).containsExactly(MENDED);
	}

	static class Halves {

		@Tool(description = "Gives text")
		String text() {
			return BROKEN;
		}

		@Tool(description = "Gives JSON")
		List<String> list() {
			return List.of(BROKEN);
		}

		@Tool(description = "Fails")
		String failure() {
			throw new ModelFeedbackException(BROKEN);
		}

	}

}
