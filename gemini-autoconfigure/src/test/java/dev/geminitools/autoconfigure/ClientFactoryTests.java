package dev.geminitools.autoconfigure;

import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPairGenerator;
import java.util.Base64;
import java.util.Map;

import com.sun.net.httpserver.HttpServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.core.env.MapPropertySource;

import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

class ClientFactoryTests extends AbstractGeminiTests {

	private static final String PREFIX = "spring.ai.google.genai.";

	@Test
	void projectAndCredentialsMeanVertexAi(@TempDir Path folder) throws Exception {
		HttpServer tokens = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
		tokens.createContext("/", (exchange) -> {
			exchange.sendResponseHeaders(200, 0);
			exchange.getResponseBody()
				.write(text("{'access_token':'issued','expires_in':3600}").getBytes(StandardCharsets.UTF_8));
			exchange.close();
		});
		tokens.start();
		String key = Base64.getEncoder()
			.encodeToString(KeyPairGenerator.getInstance("RSA").generateKeyPair().getPrivate().getEncoded());
		Path account = Files.writeString(folder.resolve("account.json"),
				Json.write(Map.of("type", "service_account", "client_id", "1", "client_email", "test@example.com",
						"private_key_id", "1", "private_key",
						"-----BEGIN PRIVATE KEY-----\n" + key + "\n-----END PRIVATE KEY-----\n", "token_uri",
						"http://127.0.0.1:" + tokens.getAddress().getPort())));
		this.gemini.enqueue(Reply.text("ok"));
		try {
			Applications.against(this.gemini)
				.withPropertyValues(PREFIX + "api-key=", PREFIX + "project-id=p1", PREFIX + "location=europe-west4",
						PREFIX + "credentials-uri=" + account.toUri())
				.run((context) -> context.getBean(ChatModel.class).call("Go"));
		}
		finally {
			tokens.stop(0);
		}
		assertThat(this.gemini.lastRequest().path()).contains("/projects/p1/locations/europe-west4/");
		assertThat(this.gemini.lastRequest().header("authorization")).isEqualTo("Bearer issued");
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void keyServesEitherBackend(boolean vertex) {
		this.gemini.enqueue(Reply.text("ok"));
		Applications.against(this.gemini)
			.withPropertyValues(PREFIX + "vertex-ai=" + vertex)
			.withInitializer((context) -> context.getEnvironment()
				.getPropertySources()
				.addFirst(new MapPropertySource("secret", Map.of(PREFIX + "api-key", "from-a-file\n"))))
			.run((context) -> context.getBean(ChatModel.class).call("Go"));
		assertThat(this.gemini.lastRequest().path()).startsWith(vertex ? "/v1beta1/publishers/" : "/v1beta/models/");
		assertThat(this.gemini.lastRequest().header("x-goog-api-key")).isEqualTo("from-a-file");
	}

	@Test
	void missingKeyNamesTheSettings() {
		Applications.against(this.gemini)
			.withPropertyValues(PREFIX + "api-key=")
			.run((context) -> assertThat(
					new SettingsFailureAnalyzer().analyze(context.getStartupFailure()).getDescription())
				.contains(PREFIX + "api-key", PREFIX + "project-id"));
	}

}
