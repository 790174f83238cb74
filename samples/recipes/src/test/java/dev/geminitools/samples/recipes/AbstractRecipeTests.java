package dev.geminitools.samples.recipes;

import java.util.List;

import org.junit.jupiter.api.AfterEach;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.provisioning.InMemoryUserDetailsManager;
import org.springframework.web.client.RestClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.test.AutoConfigureMockGemini;
import dev.geminitools.test.MockGeminiServer;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Shares one running application among the recipes' tests.
 */
@SpringBootTest(webEnvironment = WebEnvironment.RANDOM_PORT)
@AutoConfigureMockGemini
@Import({ AbstractRecipeTests.Users.class, TripController.class })
public abstract class AbstractRecipeTests {

	@Autowired
	protected MockGeminiServer gemini;

	@Autowired
	protected JdbcClient jdbc;

	@LocalServerPort
	private int port;

	@AfterEach
	void verifyScript() {
		this.gemini.verify();
	}

	protected RestClient as(String user) {
		return RestClient.builder()
			.baseUrl("http://127.0.0.1:" + this.port)
			.defaultHeaders((headers) -> headers.setBasicAuth(user, "secret"))
			.defaultCookie("XSRF-TOKEN", "token")
			.defaultHeader("X-XSRF-TOKEN", "token")
			.defaultStatusHandler((status) -> true, (request, response) -> {
			})
			.build();
	}

	protected ResponseEntity<String> post(String user, String path, Object body) {
		return as(user).post()
			.uri(path)
			.contentType(MediaType.APPLICATION_JSON)
			.body(body)
			.retrieve()
			.toEntity(String.class);
	}

	protected List<JsonNode> events(String user, String path, Object body) {
		ResponseEntity<String> response = post(user, path, body);
		assertThat(response.getStatusCode()).isEqualTo(HttpStatus.OK);
		return response.getBody()
			.lines()
			.filter((line) -> line.startsWith("data:"))
			.map((line) -> JsonMapper.shared().readTree(line.substring("data:".length())))
			.toList();
	}

	protected static List<String> kinds(List<JsonNode> events) {
		return events.stream().map((event) -> event.get("kind").asString()).toList();
	}

	protected List<JsonNode> toolResults() {
		return this.gemini.lastRequest().body().findValues("response");
	}

	static class Users {

		@Bean
		UserDetailsService userDetails() {
			return new InMemoryUserDetailsManager(
					User.withUsername("ada").password("{noop}secret").roles("BUYER").build(),
					User.withUsername("bob").password("{noop}secret").roles("GUEST").build());
		}

	}

}
