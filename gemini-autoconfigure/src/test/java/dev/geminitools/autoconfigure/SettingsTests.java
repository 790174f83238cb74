package dev.geminitools.autoconfigure;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.boot.SpringBootVersion;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.UrlResource;
import org.springframework.core.io.support.SpringFactoriesLoader;
import tools.jackson.databind.JsonNode;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.GeminiBackend;
import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.internal.support.Json;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Settings as people type them work, or fail at startup with the right form.
 */
class SettingsTests extends AbstractGeminiTests {

	private ApplicationContextRunner with(String yaml) {
		return Applications.against(this.gemini).withInitializer((context) -> {
			try {
				new YamlPropertySourceLoader()
					.load("application.yml",
							new ByteArrayResource(("gemini-tools: {" + yaml + "}").getBytes(StandardCharsets.UTF_8)))
					.forEach(context.getEnvironment().getPropertySources()::addFirst);
			}
			catch (IOException ex) {
				throw new UncheckedIOException(ex);
			}
		});
	}

	// As Boot finds them: registered, and in order.
	private static String report(Throwable failure) {
		return SpringFactoriesLoader.forDefaultResourceLocation().load(FailureAnalyzer.class, (type, name, ex) -> {
		})
			.stream()
			.map((analyzer) -> analyzer.analyze(failure))
			.filter(Objects::nonNull)
			.findFirst()
			.map((analysis) -> analysis.getDescription() + "\n" + analysis.getAction())
			.orElseThrow(() -> new AssertionError(failure));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			models: [{match: x, function-tool: false}]        | models[0].function-tool | The flags are function-tools
			models: {gemini-2.5-flash: {native-output: true}} | gemini-2.5-flash        | - match: gemini-2.5-*
			models: {match: x, native-output: true}           | models.match            | - match: gemini-2.5-*
			models: [gemini-2.5-flash]                        | models[0]               | - match: gemini-2.5-*
			models: [{native-output: true}]                   | 'match' must be         | - match: gemini-2.5-*
			models: [{match: x, native-output: maybe}]        | maybe                   | - match: gemini-2.5-*
			builtin: {google-search: true}                    | builtin.google-search   | google-search.enabled: true
			builtin: [google-search]                          | builtin[0]              | google-search.enabled: true
			builtin.file-search.enabled: true                 | at least one store      | stores:
			builtin.google-maps: {enabled: on, latitude: 1}   | both latitude           | longitude:
			builtin.vertex-ai-search.enabled: true            | needs a name            | resource:
			output: auto                                      | gemini-tools.output     | mode: prompted
			output.mode: json                                 | json                    | or auto, native, tool
			timeout: 5 minutes                                | 5 minutes               | timeout: 5m
			fallback-models: ['gemini-3*']                    | one model's name        | fallback-models: [gemini
			fallback-models: 'gemini-a gemini-b'              | one model's name        | fallback-models: [gemini
			timeout: 0                                        | positive                | timeout: 5m
			max-retry-wait: -1s                               | zero or more            | max-retry-wait: 90s
			max-corrections: -1                               | 0 or more               | max-corrections: 2
			schema.max-depth: 0                               | schema.max-depth        | schema.max-depth: 15
			base-url: localhost:8080                          | http://                 | base-url: https://
			enabled: ture                                     | ture                    | enabled: true
			generation.media-resolution: ultra                | ultra                   | or medium, high
			generation.response-modalities: text image        | text image              | [text, image]
			generation.seed: 4.5                              | 4.5                     | seed: 42
			generation.temperature: 0.2                       | no setting              | spring.ai.google.genai.chat
			seed: 42                                          | no setting              | generation.seed: 42
			budget.tokens: 200k                               | 200k                    | tokens: 200000
			max-corrections: 2.5                              | whole number            | max-corrections: 2
			timeout: 1.5                                      | 1.5                     | timeout: 5m
			budget.requests: 0                                | budget                  | requests: 20
			approvals.store: database                         | database                | or jdbc
			approvals.time-to-live: -1d                       | time-to-live            | time-to-live: 7d
			execution: [{match: x, max-result: 1MB}]          | 1MB                     | # characters
			api-key: AIzaSecret                               | no setting              | spring.ai.google.genai
			""")
	void wrongSettingFailsWithItsRightForm(String yaml, String cause, String form) {
		with(yaml).run((context) -> assertThat(report(context.getStartupFailure())).contains(cause, form)
			.doesNotContain("AIzaSecret"));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|',
			textBlock = """
							gemini.tools.timeout=90s                               | Write it as gemini-tools.timeout.
							gemini.tools.models[0].match=x                         | Write it as gemini-tools.models[0].match.
							spring.ai.gemini-tools.maxCorrections=1                | Write it as gemini-tools.max
							spring.ai.google.genai.baseUrl=http://localhost        | Write it as gemini-tools.base-url.
							spring.ai.google.genai.model=gemini-3.8-flash          | Write it as spring.ai.google.genai.chat.model.
							spring.ai.google.genai.chat=model:gemini-3.8-flash     | space after each colon
					spring.ai.google.genai.chat.seed=1                     | Write it as gemini-tools.generation.seed.
							spring.ai.google.genai.chat.response-modalities[0]=TEXT | Write it as gemini-tools.generation.response-modalities.
							spring.ai.google.genai.chat.max-tokens=1               | Write it as spring.ai.google.genai.chat.max-output-tokens.
							""")
	void settingThatNothingReadsFailsWithItsRightName(String setting, String remedy) {
		new ApplicationContextRunner().withConfiguration(AutoConfigurations.of(GeminiChatAutoConfiguration.class))
			.withPropertyValues(setting)
			.run((context) -> assertThat(report(context.getStartupFailure())).contains(remedy));
	}

	@Test
	void applicationsOwnKeysUnderASimilarPrefixPass() {
		with("timeout: 90")
			.withPropertyValues("gemini.tools.timeout=1", "gemini.tools.colour=blue", "spring.ai.google.genai.model=x")
			.run((context) -> assertThat(context).hasNotFailed());
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			model=Gemini 3.8 Flash    | such as gemini-3.8-flash
			model="gemini-3.8-flash"  | without quotes
			model=${MODEL}            | variable
			thinking-level=xhigh      | use gemini-tools.generation.thinking-level
			thinking-budget=100       | Keep only one
			""")
	void wrongChatOptionFailsWithItsRightForm(String setting, String remedy) {
		with("generation.thinking-level: low").withPropertyValues("spring.ai.google.genai.chat." + setting)
			.run((context) -> assertThat(report(context.getStartupFailure())).contains(remedy));
	}

	@ParameterizedTest
	@ValueSource(strings = { "enabled", "timeout", "max-retry-wait", "max-corrections", "validate-arguments",
			"tools-in-cache", "output.mode", "output.validate", "schema.max-depth", "fallback-models", "execution",
			"headers", "budget.tokens", "approvals.store", "approvals.time-to-live", "generation.seed",
			"generation.response-modalities", "generation.thinking-level", "builtin.google-search.enabled" })
	void settingWithoutAValueKeepsItsDefault(String setting) {
		Assumptions.assumeFalse("headers".equals(setting) && SpringBootVersion.getVersion().startsWith("4.0."),
				"Boot 4.0 itself refuses an empty value for a map");
		this.gemini.respondWith((request) -> Reply.text("ok"));
		with(setting + ": ").run((context) -> {
			assertThat(context.getBean(GeminiToolsProperties.class)).usingRecursiveComparison()
				.ignoringFields("baseUrl")
				.isEqualTo(new GeminiToolsProperties());
			assertThat(context.getBean(ChatClient.Builder.class).build().prompt("Go").call().content()).isEqualTo("ok");
		});
	}

	@Test
	void combinationThatCanNeverWorkFailsWithTheSettingToChange() {
		with("include: weather, builtin.google-search.enabled: true").withBean(ToolCallback.class, () -> this.weather)
			.withPropertyValues("spring.ai.google.genai.chat.model=" + GEMINI_2)
			.run((context) -> assertThat(report(context.getStartupFailure())).contains(GEMINI_2,
					"function-tools-with-builtin-tools", "Set spring.ai.google.genai.chat.model"));
		with("output.mode: tool").withPropertyValues("spring.ai.google.genai.chat.google-search-retrieval=true")
			.run((context) -> assertThat(report(context.getStartupFailure()))
				.contains("Set gemini-tools.output.mode to native or auto"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "timeout: 90", "timeout: '${UNSET:90}', max-retry-wait: '${UNSET:}'", "timeout: 90s",
			"timeout: PT1M30S", "timeout: 90S, models: [], include: []",
			"timeout: 90, base-url: , models: , include: " })
	void usualSpellingsWork(String yaml) {
		with(yaml).run((context) -> assertThat(context.getBean(GeminiToolsProperties.class).getTimeout())
			.isEqualTo(Duration.ofSeconds(90)));
	}

	@Test
	void emptySectionsWorkWhereBootBindsThem() {
		with("builtin: , output: , schema: ").run((context) -> {
			if (SpringBootVersion.getVersion().startsWith("4.0.")) {
				assertThat(report(context.getStartupFailure())).contains("gemini-tools.builtin",
						"google-search.enabled: true");
			}
			else {
				assertThat(context.getBean(GeminiToolsProperties.class).getOutput().getMode())
					.isEqualTo(OutputMode.PROMPTED);
			}
		});
	}

	@ParameterizedTest
	@EnumSource
	void everyFlagCanBeSet(Capability flag) {
		boolean other = !GeminiCapabilities.of(GEMINI_3, GeminiBackend.DEVELOPER_API, List.of()).has(flag);
		with("models: [{match: gemini-3.5-*, " + flag.propertyName() + ": " + other + "}]")
			.run((context) -> assertThat(context.getBean(GeminiChatModel.class).getCapabilities().has(flag))
				.isEqualTo(other));
	}

	@Test
	void builtinToolsAreOfferedAsConfigured() {
		this.gemini.respondWith((request) -> Reply.text("ok"));
		with("builtin: {code-execution.enabled: yes, google-maps: {enabled: true, latitude: 1.5, longitude: 2}, file-search: {enabled: true, stores: 'a, b'}}")
			.run((context) -> {
				context.getBean(ChatModel.class).call("Go");
				assertThat(sent("/tools")).isEqualTo(json(
						"[{'codeExecution':{}},{'googleMaps':{}},{'fileSearch':{'fileSearchStoreNames':['fileSearchStores/a','fileSearchStores/b']}}]"));
				assertThat(sent("/toolConfig/retrievalConfig/latLng/latitude").asDouble()).isEqualTo(1.5);
			});
	}

	@ParameterizedTest
	@ValueSource(strings = { "", "/", "/v1beta", "/v1beta/ " })
	void baseUrlMayEndWithTheVersion(String suffix) {
		this.gemini.enqueue(Reply.text("ok"));
		with("base-url: '" + this.gemini.baseUrl() + suffix + "'").run((context) -> {
			context.getBean(ChatModel.class).call("Go");
			assertThat(this.gemini.lastRequest().path()).startsWith("/v1beta/models/");
		});
	}

	@Test
	void everyPropertyHasADescriptionAndItsDefault() throws IOException {
		URL classes = GeminiToolsProperties.class.getProtectionDomain().getCodeSource().getLocation();
		JsonNode properties = Json.MAPPER
			.readTree(new UrlResource(classes).createRelative("META-INF/spring-configuration-metadata.json")
				.getContentAsByteArray())
			.get("properties");
		assertThat(properties).hasSizeGreaterThan(20).allSatisfy((property) -> {
			assertThat(property.path("description").asString("")).as("%s", property).isNotBlank();
			assertThat(property.has("defaultValue") || property.get("description").asString().contains("default"))
				.as("%s", property)
				.isTrue();
		});
	}

}
