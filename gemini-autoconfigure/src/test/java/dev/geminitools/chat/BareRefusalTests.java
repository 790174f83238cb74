package dev.geminitools.chat;

import java.util.List;
import java.util.stream.IntStream;

import jakarta.validation.constraints.Size;
import org.assertj.core.api.ThrowableAssertAlternative;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.tool.annotation.Tool;

import dev.geminitools.error.GeminiApiException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Refusal;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * A 400 that gives no reason.
 */
@ParameterizedClass
@EnumSource(Delivery.class)
class BareRefusalTests extends AbstractGeminiTests {

	private static final Reply BARE = Reply.refusal(Refusal.INVALID_ARGUMENT);

	private final RecordingTool large = list("large", 1000);

	@Parameter
	Delivery delivery;

	private static RecordingTool list(String name, int maxItems) {
		return RecordingTool.of(name,
				text("{'type':'object','properties':{'a':{'type':'array','maxItems':" + maxItems + "}}}"));
	}

	private ThrowableAssertAlternative<GeminiApiException> assertRefused(ChatClient.ChatClientRequestSpec request) {
		return assertThatExceptionOfType(GeminiApiException.class).isThrownBy(() -> this.delivery.content(request));
	}

	@Test
	void largeListIsRepairedOnceAndThenInAdvance() {
		this.gemini.expectRefusal("invalid argument");
		this.gemini.respondWith((request) -> Reply.text("ok"));
		ChatClient chat = chat(model());
		for (int i = 0; i < 2; i++) {
			assertThat(this.delivery.content(chat.prompt("Go").tools(new Guests()))).isEqualTo("ok");
		}
		assertThat(this.gemini.requests()).hasSize(3);
		assertThat(sent("/tools/0/functionDeclarations/0/parametersJsonSchema/properties/names/description").asString())
			.contains("maxItems: 1000");
	}

	@Test
	void boundsAreNotBlamedOrLearnedWhenTheRepairIsRefusedToo() {
		this.gemini.respondWith((request) -> BARE);
		GeminiChatModel model = model().build();
		assertRefused(ChatClient.create(model).prompt("Go").tools(list("medium", 500)))
			.withMessageEndingWith("invalid argument.");
		assertThat(this.gemini.requests()).hasSize(2);
		assertThat(model.getLearnedRepairs()).isEmpty();
	}

	@Test
	void boundsThatMayNotMoveAreBlamedTheLargestFirst() {
		this.gemini.expectRefusal("invalid argument");
		assertRefused(ask(model().validateArguments(false)).tools(this.weather, list("small", 5), this.large))
			.withMessageContainingAll("that of tool 'large', then tool 'small'.", "bounds-in-schemas")
			.satisfies((ex) -> assertThat(ex.getToolNames()).containsExactly("large", "small"));
	}

	@Test
	void longEnumIsBlamedAndSmallSchemasAreNot() {
		this.gemini.respondWith((request) -> BARE);
		assertRefused(ask().tools(this.weather, list("small", 5))).withMessageEndingWith("invalid argument.");
		RecordingTool codes = RecordingTool.of("codes",
				text("{'type':'object','properties':{'a':{'enum':" + IntStream.range(0, 500).boxed().toList() + "}}}"));
		assertRefused(ask().tools(this.weather, codes))
			.withMessageEndingWith("that of tool 'codes'. Give it fewer enum values or properties.");
		assertThat(this.gemini.requests()).hasSize(2);
	}

	@Test
	void acceptedSchemasAreNotBlamedAndWhatChangedIsNamed() {
		this.gemini.enqueue(CALL_WEATHER, BARE, BARE);
		ChatClient chat = ChatClient.builder(model().build()).defaultTools(this.weather, list("medium", 500)).build();
		assertRefused(chat.prompt("Go"))
			.withMessageEndingWith("What has changed since: the call and the result of tool 'weather'.")
			.satisfies((ex) -> assertThat(ex.getToolNames()).isEmpty())
			.satisfies((ex) -> assertThat(ex.getRequest()).isNotNull());
		assertRefused(chat.prompt("Go").options(GoogleGenAiChatOptions.builder().topK(3)))
			.withMessageEndingWith("What has changed since: topK, the messages.");
	}

	static class Guests {

		@Tool(description = "Invite people")
		int invite(@Size(max = 1000) List<String> names) {
			return names.size();
		}

	}

}
