package dev.geminitools.test;

import java.util.List;
import java.util.stream.Stream;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.Resource;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

import static org.assertj.core.api.Assertions.assertThat;

@SpringBootTest(classes = AutoConfigureMockGeminiTests.ClientConfiguration.class,
		properties = "gemini-tools.base-url=overridden")
@AutoConfigureMockGemini
class AutoConfigureMockGeminiTests {

	private static final String PREFIX = "spring.ai.google.genai";

	@Autowired
	private MockGeminiServer gemini;

	@Autowired
	private Client client;

	@DynamicPropertySource
	static void realKey(DynamicPropertyRegistry registry) {
		registry.add(PREFIX + ".api-key", () -> "real-key");
	}

	@RepeatedTest(2)
	void eachTestTalksToAFreshScriptWithADummyKey() {
		this.gemini.enqueue(Reply.text("Sunny"), Reply.text("Left over"));
		assertThat(this.client.models.generateContent("m", "Weather?", null).text()).isEqualTo("Sunny");
		assertThat(this.gemini.requests()).extracting((request) -> request.header("x-goog-api-key"))
			.containsExactly("mock-gemini-key");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			api-key=real | false
			apiKey=real projectId=p location=l | false
			projectId=p location=l credentialsUri=file:real.json | true
			vertex-ai=true api-key=real project-id=p location=l credentials-uri=file:real.json | true
			""")
	void backendIsKeptAndCredentialsAreNot(String settings, boolean vertexAi) {
		runner()
			.withPropertyValues(
					Stream.of(settings.split(" ")).map((setting) -> PREFIX + "." + setting).toArray(String[]::new))
			.run((context) -> assertThat(
					Binder.get(context.getEnvironment()).bind(PREFIX, ConnectionProperties.class).get())
				.isEqualTo(new ConnectionProperties("mock-gemini-key", "", "", null, vertexAi)));
	}

	@Test
	void clientWithItsOwnKeyFailsTheContext() {
		runner().withBean("ownClient", Client.class, () -> ServerFixture.clientOf(this.gemini).build())
			.run((context) -> assertThat(context).getFailure()
				.rootCause()
				.hasMessageContainingAll("'ownClient'", "gemini-tools.base-url"));
	}

	@Test
	void springAisClientFailsTheContextWhenTheStarterIsOff() {
		ApplicationContextRunner runner = runner().withBean("googleGenAiClient", Client.class,
				() -> ServerFixture.clientOf(this.gemini).apiKey("mock-gemini-key").build());
		runner.run((context) -> assertThat(context).hasNotFailed());
		runner.withPropertyValues("gemini-tools.enabled=false")
			.run((context) -> assertThat(context).getFailure().hasMessageContaining("enable the starter"));
	}

	@Test
	void contextWithoutTheAnnotationIsLeftAlone() {
		assertThat(new MockGeminiContextCustomizerFactory().createContextCustomizer(Object.class, List.of())).isNull();
	}

	private static ApplicationContextRunner runner() {
		return new ApplicationContextRunner().withInitializer(
				(context) -> context.addBeanFactoryPostProcessor(new MockGeminiRegistrar(context.getEnvironment())));
	}

	@Nested
	class InANestedClass {

		@RepeatedTest(2)
		void serverIsResetToo() {
			eachTestTalksToAFreshScriptWithADummyKey();
		}

	}

	record ConnectionProperties(String apiKey, String projectId, String location, Resource credentialsUri,
			boolean vertexAi) {
	}

	@Configuration(proxyBeanMethods = false)
	static class ClientConfiguration {

		@Bean
		Client client(@Value("${spring.ai.google.genai.api-key}") String key,
				@Value("${gemini-tools.base-url}") String baseUrl) {
			return Client.builder().apiKey(key).httpOptions(HttpOptions.builder().baseUrl(baseUrl).build()).build();
		}

	}

}
