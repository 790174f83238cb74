package dev.geminitools.autoconfigure;

import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.model.chat.client.autoconfigure.ChatClientAutoConfiguration;
import org.springframework.ai.model.tool.autoconfigure.ToolCallingAutoConfiguration;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.resolution.StaticToolCallbackResolver;
import org.springframework.ai.tool.resolution.ToolCallbackResolver;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;

import dev.geminitools.error.ToolSelectionException;
import dev.geminitools.tool.GeminiToolCallbackResolver;

import static org.assertj.core.api.Assertions.assertThat;

class GeminiToolResolverAutoConfigurationTests {

	private final ApplicationContextRunner runner = new ApplicationContextRunner()
		.withConfiguration(
				AutoConfigurations.of(ToolCallingAutoConfiguration.class, GeminiToolResolverAutoConfiguration.class))
		.withBean(Travel.class);

	@Test
	void replacesSpringAisResolverAndOffersNothingUnasked() {
		this.runner.run((context) -> {
			assertThat(context).getBean(ToolCallbackResolver.class).isInstanceOf(GeminiToolCallbackResolver.class);
			assertThat(context).doesNotHaveBean(ToolCallbackProvider.class);
			assertThat(included(context)).isEmpty();
		});
	}

	@ParameterizedTest
	@ValueSource(strings = { "gemini-tools.enabled=false", "spring.ai.model.chat=openai" })
	void leavesSpringAisResolverWhenSwitchedOff(String property) {
		this.runner.withPropertyValues(property, "gemini-tools.include=nothing")
			.run((context) -> assertThat(context).hasSingleBean(ToolCallbackResolver.class)
				.doesNotHaveBean(GeminiToolCallbackResolver.class));
	}

	@ParameterizedTest
	@ValueSource(strings = { "include=*", "include=weather,flights", "include= weather , flights,",
			"include[0]=weather;include[1]=fl*", "include[0]=weather, flights", "include=*,weather" })
	void bindsIncludeAsPeopleWriteIt(String settings) {
		this.runner.withPropertyValues(("gemini-tools." + settings.replace(";", ";gemini-tools.")).split(";"))
			.run((context) -> assertThat(included(context)).containsExactly("flights", "weather"));
	}

	@Test
	void mapInPlaceOfTheListFailsWithTheRightForm() {
		this.runner.withPropertyValues("gemini-tools.include.weather=true")
			.run((context) -> assertThat(context).getFailure()
				.hasStackTraceContaining("include: [weather, \"flight*\"]"));
	}

	@Test
	void nameThatMatchesNothingFailsAtStartupWithCauseAndRemedy() {
		this.runner.withPropertyValues("gemini-tools.include=wether").run((context) -> {
			FailureAnalysis analysis = new ToolSelectionFailureAnalyzer().analyze(context.getStartupFailure());
			assertThat(analysis.getDescription()).isEqualTo(
					"gemini-tools.include asks for 'wether', which no tool matches. The tools are: flights, weather.");
			assertThat(analysis.getAction()).isEqualTo("For 'wether', did you mean weather?");
		});
	}

	@Test
	void namesAreCheckedUnderLazyInitialization() {
		this.runner.withPropertyValues("gemini-tools.include=wether")
			.withInitializer(
					(context) -> context.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor()))
			.run((context) -> assertThat(context).getFailure().isInstanceOf(ToolSelectionException.class));
	}

	@Test
	void backsOffForTheUsersResolver() {
		withOwnResolver().run((context) -> assertThat(context).getBean(ToolCallbackResolver.class)
			.isInstanceOf(StaticToolCallbackResolver.class));
	}

	@Test
	void includeThatTheUsersResolverWouldIgnoreFailsAtStartup() {
		withOwnResolver().withPropertyValues("gemini-tools.include=weather")
			.run((context) -> assertThat(context).getFailure()
				.isInstanceOf(ToolSelectionException.class)
				.hasMessageContainingAll("[weather]", "own ToolCallbackResolver (bean 'own')"));
	}

	@Test
	void toolBeanMayDependOnTheChatClientBuilder() {
		this.runner.withConfiguration(AutoConfigurations.of(ChatClientAutoConfiguration.class))
			.withBean(ChatModel.class, () -> (prompt) -> new ChatResponse(List.of()))
			.withBean(Researcher.class)
			.withPropertyValues("gemini-tools.include=research")
			.run((context) -> assertThat(included(context)).containsExactly("research"));
	}

	private ApplicationContextRunner withOwnResolver() {
		return this.runner.withBean("own", ToolCallbackResolver.class, () -> new StaticToolCallbackResolver(List.of()));
	}

	private static List<String> included(ApplicationContext context) {
		return context.getBean(GeminiToolCallbackResolver.class)
			.included()
			.stream()
			.map((tool) -> tool.getToolDefinition().name())
			.toList();
	}

	static class Travel {

		@Tool
		String weather(String city) {
			return "Rain in " + city;
		}

		@Tool
		int flights() {
			return 3;
		}

	}

	static class Researcher {

		private final ChatClient client;

		Researcher(ChatClient.Builder builder, GeminiToolCallbackResolver tools) {
			this.client = builder.defaultTools((Object[]) tools.select("weather")).build();
		}

		@Tool
		String research(String topic) {
			return this.client.prompt(topic).call().content();
		}

	}

}
