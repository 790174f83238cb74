package dev.geminitools.autoconfigure;

import java.time.Duration;
import java.util.List;

import com.google.genai.Client;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.cache.GoogleGenAiCachedContentService;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.error.GeminiCombinationException;
import dev.geminitools.error.GeminiToolCallException;
import dev.geminitools.error.GeminiTransientApiException;
import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.schema.SchemaRule;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.BuiltinTools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

@ExtendWith(OutputCaptureExtension.class)
class GeminiChatAutoConfigurationTests extends AbstractGeminiTests {

	private ApplicationContextRunner runner() {
		return Applications.against(this.gemini);
	}

	private static ChatClient.ChatClientRequestSpec ask(ApplicationContext context) {
		return context.getBean(ChatClient.Builder.class).build().prompt("Go");
	}

	@ParameterizedTest
	@CsvSource({ "${NO_SUCH_KEY},is a placeholder", "\u201csecret-0123\u201d,Paste the key again",
			"\uff21secret-0123,Paste the key again", "Bearer secret-0123,Paste the key again" })
	void keyThatCannotWorkIsReportedAtStartupWithoutItsValue(String key, String warning, CapturedOutput output) {
		runner().run((context) -> assertThat(output).doesNotContain(warning));
		runner().withPropertyValues("spring.ai.google.genai.api-key=" + key).run((context) -> {
			assertThat(context).hasNotFailed();
			assertThat(output).contains(warning).doesNotContain("secret-0123");
		});
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void ourModelIsTheOnlyOneAndHasTheConfiguredOptions(boolean ownClient) {
		this.gemini.enqueue(Reply.text("Hello"));
		ApplicationContextRunner runner = ownClient
				? runner().withBean(Client.class, () -> vertexAi(this.gemini).build()) : runner();
		runner
			.withPropertyValues("spring.ai.google.genai.chat.temperature=0.25",
					"gemini-tools.builtin.url-context.enabled=true")
			.run((context) -> {
				assertThat(context).hasSingleBean(Client.class).hasSingleBean(GoogleGenAiCachedContentService.class);
				assertThat(context).getBean(ChatModel.class)
					.isInstanceOf(GeminiChatModel.class)
					.isSameAs(context.getBean("googleGenAiChatModel", GoogleGenAiChatModel.class));
				assertThat(ask(context).call().content()).isEqualTo("Hello");
				assertThat(this.gemini.lastRequest().model()).isEqualTo(GEMINI_3);
				assertThat(this.gemini.lastRequest().isVertexAi()).isEqualTo(ownClient);
				assertThat(sent("/generationConfig/temperature").asDouble()).isEqualTo(0.25);
				assertThat(sent("/tools")).isEqualTo(json("[{'urlContext':{}}]"));
			});
	}

	@ParameterizedTest
	@CsvSource({ "false,false", "off,false", "no,false", "yes,true", "ON,true" })
	void enabledChoosesBetweenOurModelAndSpringAis(String enabled, boolean ours) {
		runner().withPropertyValues("gemini-tools.enabled=" + enabled)
			.run((context) -> assertThat(context.getBean(ChatModel.class).getClass())
				.isEqualTo(ours ? GeminiChatModel.class : GoogleGenAiChatModel.class));
	}

	@Test
	void backsOffWhenAnotherProviderIsChosen() {
		runner().withPropertyValues("spring.ai.model.chat=openai")
			.run((context) -> assertThat(context).doesNotHaveBean(ChatModel.class)
				.doesNotHaveBean(Client.class)
				.doesNotHaveBean(GeminiToolsProperties.class));
	}

	@Test
	void backsOffForTheApplicationsModelAndLeavesItsTypedAnswersWorking(CapturedOutput output) {
		this.gemini.enqueue(Reply.text("{\"word\":\"hi\"}"));
		runner().withUserConfiguration(OwnModel.class)
			.withPropertyValues("gemini-tools.output.mode=tool")
			.run((context) -> {
				assertThat(context).hasSingleBean(ChatModel.class).doesNotHaveBean(GeminiChatModel.class);
				assertThat(ask(context).call().entity(Word.class)).isEqualTo(new Word("hi"));
				assertThat(output).contains("own GoogleGenAiChatModel is in use");
			});
	}

	@Test
	void includedToolsAreOfferedOnceAndCanBeLeftOut(CapturedOutput output) {
		runner().withBean(Desk.class)
			.withBean("sloppy", ToolCallback.class,
					() -> RecordingTool.of("3d print", text("{'type':'object','properties':{},'required':['ghost']}")))
			.withPropertyValues("gemini-tools.include=*", "gemini-tools.output.mode=auto")
			.run((context) -> {
				this.gemini.enqueue(Reply.call("greet", "{\"name\":\"Kim\"}"),
						Reply.call("final_answer", "{\"word\":\"hi\"}"), Reply.text("a"), Reply.text("b"));
				assertThat(ask(context).call().entity(Word.class)).isEqualTo(new Word("hi"));
				assertThat(sent("/contents/2/parts/0/functionResponse/response"))
					.isEqualTo(json("{'result':'Hi Kim'}"));
				Delivery.STREAM.content(ask(context).tools(context.getBean(Desk.class)));
				assertThat(this.gemini.lastRequest()).offeredTools().hasSize(2).containsOnlyOnce("greet");
				ask(context).advisors(GeminiAdvisorParams.withoutIncludedTools()).call().content();
				assertThat(this.gemini.lastRequest()).offeredTools().isEmpty();
				assertThat(output)
					.containsOnlyOnce(
							"Using gemini-3.5-flash on the Gemini Developer API; tools included: 2, repaired: 1")
					.containsOnlyOnce("looser schema for tool '3d print'");
			});
	}

	@Test
	void beanThatWasNotOfferedCountsAsInvented() {
		this.gemini.enqueue(Reply.call("greet", "{\"name\":\"Kim\"}"));
		runner().withBean(Desk.class)
			.withPropertyValues("gemini-tools.max-corrections=0", "spring.ai.tools.resolution.fallback.enabled=true")
			.run((context) -> {
				assertThatExceptionOfType(GeminiToolCallException.class)
					.isThrownBy(() -> ask(context).tools(this.weather).call().content())
					.withMessageContainingAll("greet", "weather");
				assertThat(this.gemini.lastRequest()).offeredTools().containsExactly("weather");
			});
	}

	@Test
	void schemaRuleBeansRunInOrder() {
		this.gemini.enqueue(Reply.text("ok"));
		runner().withUserConfiguration(Rules.class).run((context) -> {
			ask(context).tools(this.weather).call().content();
			assertThat(sent("/tools/0/functionDeclarations/0/parametersJsonSchema/title").asString())
				.isEqualTo("first second");
		});
	}

	@Test
	void applicationsPostProcessorReplacesOurs() {
		this.gemini.enqueue(Reply.text("ok"));
		runner()
			.withBean(GeminiSchemaPostProcessor.class,
					() -> new GeminiSchemaPostProcessor(15, List.of(Rules.append("own"))))
			.run((context) -> {
				ask(context).tools(this.weather).call().content();
				assertThat(sent("/tools/0/functionDeclarations/0/parametersJsonSchema/title").asString())
					.isEqualTo("own");
			});
	}

	@ParameterizedTest
	@CsvSource({ "max-attempts=1,503,2", "max-attempts=3,429,4", "max-attempts=3,400,1", "on-http-codes=409,409,3",
			"exclude-on-http-codes=503,503,1", "on-client-errors=true,404,3" })
	void springAisRetrySettingsGovern(String setting, int status, int requests) {
		this.gemini.respondWith((request) -> Reply.error(status, "No"));
		runner()
			.withPropertyValues("spring.ai.retry.max-attempts=2", "spring.ai.retry.backoff.initial-interval=1ms",
					"spring.ai.retry.backoff.multiplier=1", "spring.ai.retry." + setting)
			.run((context) -> {
				assertThatThrownBy(() -> ask(context).call().content()).hasMessageContaining(String.valueOf(status));
				assertThat(this.gemini.requests()).hasSize(requests);
			});
	}

	@Test
	void policyOfTheApplicationsRetryTemplateGoverns() {
		this.gemini.respondWith((request) -> Reply.error(503, "No"));
		runner()
			.withBean(RetryTemplate.class,
					() -> new RetryTemplate(RetryPolicy.builder().maxRetries(4).delay(Duration.ZERO).build()))
			.run((context) -> {
				assertThatExceptionOfType(GeminiTransientApiException.class)
					.isThrownBy(() -> ask(context).call().content());
				assertThat(this.gemini.requests()).hasSize(5);
			});
	}

	@Test
	void correctionsRetriesAndRefusalsAreCounted() {
		this.gemini.enqueue(Reply.rateLimited(Duration.ofMillis(1)), Reply.call("invented-1234", "{}"),
				Reply.text("ok"));
		runner().withBean(SimpleMeterRegistry.class).run((context) -> {
			ask(context).tools(this.weather).call().content();
			assertThatExceptionOfType(GeminiCombinationException.class).isThrownBy(
					() -> ask(context).tools(BuiltinTools.urlContext(), BuiltinTools.googleMaps()).call().content());
			assertThat(context.getBean(SimpleMeterRegistry.class)
				.getMetersAsString()
				.lines()
				.filter((line) -> line.startsWith("gemini.")))
				.containsExactly("gemini.tools.corrections(COUNTER)[reason='unknown-tool']; count=1.0",
						"gemini.tools.refusals(COUNTER)[reason='combination']; count=1.0",
						"gemini.tools.retries(COUNTER)[reason='rate-limit']; count=1.0");
		});
	}

	@Test
	void streamsAreReadOnVirtualThreadsOnlyWhereThoseDoNotPin() {
		this.gemini.enqueue(Reply.text("ok").withDelay(Duration.ofMillis(200)));
		runner().withPropertyValues("spring.threads.virtual.enabled=true")
			.run((context) -> assertThat(context.getBean(ChatModel.class)
				.stream("Go")
				.map((chunk) -> Thread.currentThread().toString())
				.blockFirst(Delivery.PATIENCE))
				.startsWith((Runtime.version().feature() >= 24) ? "VirtualThread" : "Thread["));
	}

	record Word(String word) {
	}

	static class Desk {

		Desk(ChatClient.Builder builder) {
			builder.build();
		}

		@Tool(description = "Greets")
		String greet(String name) {
			return "Hi " + name;
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class OwnModel {

		@Bean
		GoogleGenAiChatModel googleGenAiChatModel(Client client) {
			return GoogleGenAiChatModel.builder().genAiClient(client).build();
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class Rules {

		static SchemaRule append(String word) {
			return (schema, context) -> schema.put("title", (schema.path("title").asString("") + " " + word).strip());
		}

		@Bean
		@Order(2)
		SchemaRule second() {
			return append("second");
		}

		@Bean
		@Order(1)
		SchemaRule first() {
			return append("first");
		}

	}

}
