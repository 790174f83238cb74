package dev.geminitools.samples.smoke;

import java.io.IOException;
import java.nio.charset.StandardCharsets;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.aot.AotDetector;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.AnnotationConfigUtils;
import org.springframework.core.SpringProperties;
import org.springframework.core.io.ClassPathResource;

import dev.geminitools.test.MockGeminiExtension;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The build has run Spring Boot's AOT processing on this application.
 */
@ExtendWith(MockGeminiExtension.class)
class AheadOfTimeTests {

	@BeforeEach
	void useGeneratedCode() {
		SpringProperties.setFlag(AotDetector.AOT_ENABLED);
	}

	@AfterEach
	void reset() {
		SpringProperties.setProperty(AotDetector.AOT_ENABLED, null);
	}

	@Test
	void generatedContextRunsAToolAndGivesATypedAnswer(MockGeminiServer gemini) {
		gemini.enqueue(Reply.call("weather", "{\"city\":\"Oslo\"}"),
				Reply.call("final_answer", "{\"sky\":\"rain\",\"celsius\":9}"));
		try (ConfigurableApplicationContext context = new SpringApplicationBuilder(SmokeApplication.class)
			.main(SmokeApplication.class)
			.run("--server.port=0", "--gemini-tools.base-url=" + gemini.baseUrl(),
					"--spring.ai.google.genai.api-key=dummy")) {
			assertThat(context.containsBean(AnnotationConfigUtils.CONFIGURATION_ANNOTATION_PROCESSOR_BEAN_NAME))
				.isFalse();
			assertThat(context.getBean(ChatClient.Builder.class)
				.build()
				.prompt("Oslo?")
				.call()
				.entity(WeatherTools.Weather.class)).isEqualTo(new WeatherTools.Weather("rain", 9));
		}
		assertThat(gemini.lastRequest()).toolsThatRan().containsExactly("weather");
		assertThat(gemini.lastRequest().model()).isEqualTo("gemini-3.8-flash");
	}

	@Test
	void hintsCoverWhatTheStarterReachesByReflection() throws IOException {
		String hints = new ClassPathResource(
				"META-INF/native-image/dev.geminitools/smoke-tests/reachability-metadata.json")
			.getContentAsString(StandardCharsets.UTF_8);
		assertThat(hints).contains("createGeminiRequest", "GeminiResponse$Span", "WeatherTools$Weather",
				"GeminiEndpoint$ToolDescriptor", "ModelProperties");
	}

}
