package dev.geminitools.transport;

import java.nio.file.Path;
import java.util.List;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;

import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Under a small heap, a large reply is read or refused. The client has a JVM of its own.
 */
class LargeReplyTests extends AbstractGeminiTests {

	private static final int MEGABYTE = 1024 * 1024;

	@ParameterizedTest
	@ValueSource(strings = { "-XX:+UseG1GC", "-XX:+UseSerialGC" })
	void noReplyFillsAHeapOf256Megabytes(String collector) throws Exception {
		this.gemini.respondWith((request) -> {
			String[] words = request.body().at("/contents/0/parts/0/text").asString().split(":");
			int bytes = Integer.parseInt(words[1]) * MEGABYTE;
			return switch (words[0]) {
				case "image" ->
					Reply.parts(text("{'inlineData':{'mimeType':'image/png','data':'" + "A".repeat(bytes) + "'}}"));
				case "captioned" -> Reply.parts(text("{'text':'語'}"),
						text("{'thoughtSignature':'c2ln','inlineData':{'mimeType':'image/png','data':'"
								+ "A".repeat(bytes) + "'}}"));
				case "text" -> Reply.text("a".repeat(bytes));
				case "wide" -> Reply.text("a".repeat(bytes) + "語");
				default -> Reply.json("{\"candidates\":[" + "{},".repeat(bytes / 3) + "{}]}");
			};
		});
		Process client = new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString(),
				"-Xmx256m", collector, "-XX:+ExitOnOutOfMemoryError", "-cp", System.getProperty("java.class.path"),
				Application.class.getName(), this.gemini.baseUrl(), "image:50", "text:50", "image:23", "text:23",
				"wide:23", "wide:3", "captioned:23", "dense:23")
			.redirectErrorStream(true)
			.start();
		try {
			assertThat(client.inputReader().lines()).containsSubsequence("image:50 refused refused",
					"text:50 refused refused", "image:23 read read", "text:23 refused refused",
					"wide:23 refused refused", "wide:3 read read", "captioned:23 read read",
					"dense:23 refused refused");
		}
		finally {
			client.destroyForcibly();
		}
	}

	public static final class Application {

		public static void main(String[] arguments) {
			Client client = Client.builder()
				.vertexAI(false)
				.apiKey(Applications.API_KEY)
				.httpOptions(HttpOptions.builder().baseUrl(arguments[0]).build())
				.build();
			ChatClient chat = chat(model(client, GEMINI_3));
			for (String prompt : List.of(arguments).subList(1, arguments.length)) {
				System.out.println(prompt + " " + outcome(Delivery.CALL, chat, prompt) + " "
						+ outcome(Delivery.STREAM, chat, prompt));
			}
		}

		private static String outcome(Delivery delivery, ChatClient chat, String prompt) {
			try {
				delivery.lastResponse(chat.prompt(prompt));
				return "read";
			}
			catch (GeminiReplyException ex) {
				return ex.getMessage().contains("limit") ? "refused" : ex.getMessage();
			}
		}

	}

}
