package dev.geminitools.test;

import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

import com.google.genai.Client;
import com.google.genai.errors.ApiException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.ContextConfiguration;
import org.springframework.test.context.TestContextManager;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * Runs a test class as Spring does, with a second mock standing in for Gemini.
 */
@ExtendWith(MockGeminiExtension.class)
class AnnotatedReplayTests {

	private final TestContextManager spring = new TestContextManager(Subject.class);

	private final Subject subject = new Subject();

	private final Map<String, Object> settings = new HashMap<>();

	private Path file;

	@BeforeEach
	void startContext(MockGeminiServer gemini, @TempDir Path folder) throws Exception {
		this.file = folder.resolve("orders/refunds.json");
		this.settings.putAll(Map.of("gemini-test.record", "true", "GEMINI_API_KEY", "the-real-key",
				"gemini-test.upstream-url", gemini.baseUrl(), "gemini-test.directory", folder.toString()));
		this.spring.prepareTestInstance(this.subject);
		this.subject.environment.getPropertySources().addFirst(new MapPropertySource("settings", this.settings));
		gemini.enqueue(Reply.text("Refunded"));
	}

	@AfterEach
	void closeContext() throws Exception {
		this.spring.afterTestClass();
	}

	@Test
	void sameTestRecordsAndThenReplays(MockGeminiServer gemini) throws Exception {
		run(() -> assertThat(this.subject.refunds("Order 1")).isEqualTo("Refunded"), null);
		assertThat(this.file).content().contains("Order [volatile]");
		this.settings.put("gemini-test.record", "false");
		run(() -> assertThat(this.subject.refunds("Order 2")).isEqualTo("Refunded"), null);
		assertThat(gemini.requests()).hasSize(1);
	}

	@Test
	void testThatFailsWritesNothing() throws Exception {
		run(() -> this.subject.refunds("Order 1"), new AssertionError("Wrong answer"));
		assertThat(this.file).doesNotExist();
	}

	@Test
	void mismatchFailsATestThatSwallowedTheError() throws Exception {
		run(() -> this.subject.refunds("Order 1"), null);
		assertThatExceptionOfType(AssertionError.class)
			.isThrownBy(() -> run(() -> assertThatExceptionOfType(ApiException.class)
				.isThrownBy(() -> this.subject.refunds("Parcel 1")), null))
			.withMessageContainingAll("$.contents[0].parts[0].text", "Order [volatile]", "Parcel [volatile]");
	}

	private void run(Runnable body, Throwable failure) throws Exception {
		Method method = Subject.class.getDeclaredMethod("refunds", String.class);
		this.spring.beforeTestMethod(this.subject, method);
		body.run();
		this.spring.afterTestMethod(this.subject, method, failure);
	}

	@ContextConfiguration(classes = AutoConfigureMockGeminiTests.ClientConfiguration.class)
	@AutoConfigureMockGemini(replay = "orders/{method}", volatileText = "\\d+")
	@DirtiesContext
	static class Subject {

		@Autowired
		private Client client;

		@Autowired
		private ConfigurableEnvironment environment;

		String refunds(String prompt) {
			return this.client.models.generateContent("gemini-3.8-flash", prompt, null).text();
		}

	}

}
