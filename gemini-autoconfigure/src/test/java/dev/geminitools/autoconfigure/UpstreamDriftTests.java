package dev.geminitools.autoconfigure;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.function.UnaryOperator;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.boot.diagnostics.FailureAnalysis;

import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.RecordingTool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * Starts an application on a copy of Spring AI or the SDK in which one text is changed.
 */
class UpstreamDriftTests extends AbstractGeminiTests {

	private static final String LIMITS = "org.springframework.ai.model.tool.ToolCallLimits";

	@ParameterizedTest
	@CsvSource({ "com.google.genai.Models,apiClient,apiKlient,com.google.genai.Models has no field 'apiClient'",
			"org.springframework.ai.tool.method.MethodToolCallback,toolMethod,tuulMethod,has no field 'toolMethod'",
			LIMITS + ",limit (%d),limit (%h),does not report a call limit as expected" })
	void driftStopsTheStartWithItsRemedy(String type, String text, String changed, String problem) throws Exception {
		assertThat(runWith(type, text, changed)).contains(problem, "gemini-tools.enabled=false");
		assertThat(this.gemini.requests()).isEmpty();
	}

	@Test
	void loopGuardHoldsWithOtherWordsForACallLimit() throws Exception {
		this.gemini.respondWith((request) -> CALL_WEATHER);
		assertThat(runWith(LIMITS, ") exceeded for ", ") was hit with ")).contains("GeminiToolLimitException",
				"1 calls of tool 'weather'");
		assertThat(this.gemini.lastRequest().rawBody()).contains("was hit with");
	}

	private String runWith(String type, String text, String changed) throws Exception {
		ClassLoader original = Thread.currentThread().getContextClassLoader();
		try (ChangingLoader loader = new ChangingLoader(type, text, changed)) {
			Thread.currentThread().setContextClassLoader(loader);
			return (String) loader.loadClass(Application.class.getName())
				.getMethod("run", String.class)
				.invoke(null, this.gemini.baseUrl());
		}
		finally {
			Thread.currentThread().setContextClassLoader(original);
		}
	}

	public static final class Application {

		private Application() {
		}

		public static String run(String baseUrl) {
			StringBuilder outcome = new StringBuilder();
			Applications.against(baseUrl)
				.withPropertyValues("spring.ai.tools.limits.on-limit-exceeded=return_error_response",
						"spring.ai.tools.limits.max-calls-per-tool-default=1")
				.run((context) -> {
					if (context.getStartupFailure() != null) {
						FailureAnalysis analysis = new UnsupportedLibraryFailureAnalyzer()
							.analyze(context.getStartupFailure());
						outcome.append(analysis.getDescription()).append(analysis.getAction());
						return;
					}
					outcome.append(catchThrowable(() -> context.getBean(ChatClient.Builder.class)
						.build()
						.prompt("Go")
						.tools(RecordingTool.weather())
						.call()
						.content()));
				});
			return outcome.toString();
		}

	}

	// The texts are of one length, so the class file stays valid.
	private static final class ChangingLoader extends URLClassLoader {

		private final String type;

		private final UnaryOperator<String> change;

		ChangingLoader(String type, String text, String changed) throws IOException {
			super(new URL[0], ClassLoader.getPlatformClassLoader());
			for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
				addURL(new File(entry).toURI().toURL());
			}
			this.type = type;
			this.change = (bytes) -> bytes.replace(text, changed);
		}

		@Override
		protected Class<?> findClass(String name) throws ClassNotFoundException {
			if (!name.equals(this.type)) {
				return super.findClass(name);
			}
			try (InputStream file = getResourceAsStream(name.replace('.', '/') + ".class")) {
				byte[] bytes = this.change.apply(new String(file.readAllBytes(), StandardCharsets.ISO_8859_1))
					.getBytes(StandardCharsets.ISO_8859_1);
				return defineClass(name, bytes, 0, bytes.length);
			}
			catch (IOException ex) {
				throw new ClassNotFoundException(name, ex);
			}
		}

	}

}
