package dev.geminitools.types;

import java.util.List;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.rag.Query;
import org.springframework.ai.rag.preretrieval.query.transformation.RewriteQueryTransformer;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.context.annotation.Lazy;

import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.BuiltinTools;

import static org.assertj.core.api.Assertions.assertThat;

class NeighbouringAdvisorTests extends AbstractGeminiTests {

	@ParameterizedTest
	@EnumSource
	void builtinToolAndOutputModeSurviveAnAdvisorThatReplacesTheTools(Delivery delivery) {
		this.gemini.enqueue(CALL_WEATHER, Reply.text("{\"stars\":4}"));
		Applications.against(this.gemini).withPropertyValues("gemini-tools.output.mode=auto").run((context) -> {
			ChatClient.ChatClientRequestSpec request = context.getBean(ChatClient.Builder.class)
				.build()
				.prompt("Go")
				.tools(BuiltinTools.googleSearch(), RecordingTool.of("other", "{}"))
				.advisors(new Replacing(this.weather));
			assertThat(delivery.entity(request, Takers.Rating.class).stars()).isEqualTo(4);
		});
		assertThat(this.gemini.requests()).hasSize(2).allSatisfy((request) -> {
			assertThat(request.body().at("/tools/0/functionDeclarations").findValuesAsString("name"))
				.containsExactly("weather");
			assertThat(request.body().at("/tools/1")).isEqualTo(json("{'googleSearch':{}}"));
			assertThat(request.body().get("generationConfig").has("responseJsonSchema")).isTrue();
		});
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void queryRewriterGoesWithoutTheIncludedToolsOfItsBuilder(boolean lazy) {
		this.gemini.enqueue(Reply.text("rain Oslo"), Reply.text("No"));
		Applications.against(this.gemini)
			.withBean(ToolCallback.class, () -> this.weather)
			.withBean(LazyUser.class)
			.withPropertyValues("gemini-tools.include=weather")
			.run((context) -> {
				ChatClient.Builder builder = lazy ? context.getBean(LazyUser.class).builder()
						: context.getBean(ChatClient.Builder.class);
				Query query = RewriteQueryTransformer.builder()
					.chatClientBuilder(builder)
					.build()
					.transform(new Query("Will it rain?"));
				builder.build().prompt(query.text()).call().content();
			});
		assertThat(sent(0, "").has("tools")).isFalse();
		assertThat(sent(1, "/tools").findValuesAsString("name")).containsExactly("weather");
	}

	record LazyUser(@Lazy ChatClient.Builder builder) {
	}

	// Like tool search, it sets the tools anew for each round.
	private static final class Replacing extends ToolCallingAdvisor {

		private final ToolCallback tool;

		Replacing(ToolCallback tool) {
			super(ToolCallingManager.builder().build(), DEFAULT_TOOL_EXECUTION_ELIGIBILITY_CHECKER, DEFAULT_ORDER,
					true);
			this.tool = tool;
		}

		@Override
		protected ChatClientRequest doBeforeCall(ChatClientRequest request, CallAdvisorChain chain) {
			return replaced(request);
		}

		@Override
		protected ChatClientRequest doBeforeStream(ChatClientRequest request, StreamAdvisorChain chain) {
			return replaced(request);
		}

		private ChatClientRequest replaced(ChatClientRequest request) {
			GoogleGenAiChatOptions options = (GoogleGenAiChatOptions) request.prompt().getOptions();
			return request.mutate()
				.prompt(new Prompt(request.prompt().getInstructions(),
						options.mutate().toolCallbacks(List.of(this.tool)).build()))
				.build();
		}

	}

}
