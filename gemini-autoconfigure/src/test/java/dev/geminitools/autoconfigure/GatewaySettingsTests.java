package dev.geminitools.autoconfigure;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

import okhttp3.mockwebserver.MockResponse;
import okhttp3.mockwebserver.MockWebServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ByteArrayResource;

import dev.geminitools.error.GeminiApiException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.RecordedRequest;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.Wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

@ExtendWith(OutputCaptureExtension.class)
class GatewaySettingsTests extends AbstractGeminiTests {

	private static final String SECRET = "gateway-secret-42";

	private ApplicationContextRunner application(PropertySource<?>... lowestFirst) {
		return Applications.against(this.gemini)
			.withInitializer((context) -> Stream.of(lowestFirst)
				.forEach(context.getEnvironment().getPropertySources()::addFirst));
	}

	private static PropertySource<?> yaml(String headers) throws IOException {
		byte[] text = ("gemini-tools.headers: " + headers).getBytes(StandardCharsets.UTF_8);
		return new YamlPropertySourceLoader().load("yaml", new ByteArrayResource(text)).get(0);
	}

	private static PropertySource<?> variable(String name, String value) {
		return new SystemEnvironmentPropertySource(
				"test-" + StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME, Map.of(name, value));
	}

	private RecordedRequest sentBy(ApplicationContextRunner application, Delivery delivery) {
		this.gemini.enqueue(Reply.text("ok"));
		application
			.run((context) -> delivery.content(ChatClient.create(context.getBean(ChatModel.class)).prompt("Go")));
		return this.gemini.lastRequest();
	}

	@ParameterizedTest
	@EnumSource
	void headersAreSentAsTyped(Delivery delivery) throws IOException {
		RecordedRequest request = sentBy(application(
				yaml("""
						{X-Gateway-Key: "a, b\\n", tenant_id: 7, "[X.Dotted]": c, User-Agent: shop/1, Authorization: Basic abc}"""))
			.withPropertyValues("gemini-tools.headers.Helicone-Auth=d"), delivery);
		assertThat(Stream.of("x-gateway-key", "tenant_id", "x.dotted", "authorization", "helicone-auth")
			.map(request::header)).containsExactly("a, b", "7", "c", "Basic abc", "d");
		assertThat(request.header("user-agent")).startsWith("google-genai-sdk/").endsWith(" shop/1");
	}

	@ParameterizedTest
	@ValueSource(strings = { "GEMINITOOLS_HEADERS_X_GATEWAY_KEY", "GEMINI_TOOLS_HEADERS_X_GATEWAY_KEY" })
	void variableSetsAHeaderAndOverridesTheFile(String name) throws IOException {
		assertThat(sentBy(application(variable(name, SECRET)), Delivery.CALL).header("x-gateway-key"))
			.isEqualTo(SECRET);
		assertThat(sentBy(application(yaml("{X-Gateway-Key: old}"), variable(name, SECRET)), Delivery.CALL)
			.header("x-gateway-key")).isEqualTo(SECRET);
	}

	@ParameterizedTest
	@EnumSource
	void echoedValuesAreHidden(Delivery delivery, CapturedOutput output) throws IOException {
		this.gemini.enqueue(Reply.error(503, "Who is " + SECRET).withHeader("Retry-After", "0.001"),
				Reply.error(403, "Not 1 of " + SECRET));
		application(yaml("{X-Gateway-Key: Token " + SECRET + ", X-Version: 1}")).run((context) -> {
			ChatClient chat = ChatClient.create(context.getBean(ChatModel.class));
			assertThatExceptionOfType(GeminiApiException.class).isThrownBy(() -> delivery.content(chat.prompt("Go")))
				.withMessageEndingWith("Not 1 of [hidden]");
		});
		assertThat(output).contains("Who is [hidden]").doesNotContain(SECRET);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			{X-Key: "gateway-secret-42\\nmore"}     | the value of X-Key must be one line of ASCII
			{X-Key: gateway-secret-42é}            | the value of X-Key must be one line of ASCII
			{"[X-Key: gateway-secret-42]": a}      | a header's name alone
			["X-Key: gateway-secret-42"]           | a header's name alone
			[{name: X, value: gateway-secret-42}]  | a header's name alone
			{Content-Length: 1}                    | Content-Length is set by the HTTP client
			{X-Goog-Api-Key: gateway-secret-42}    | carries the credentials
			""")
	void headerThatCannotBeSentStopsTheStartWithoutItsValue(String headers, String problem, CapturedOutput output)
			throws IOException {
		application(yaml(headers)).run((context) -> {
			FailureAnalysis analysis = new SettingsFailureAnalyzer().analyze(context.getStartupFailure());
			assertThat(analysis.getDescription()).contains("gemini-tools.headers", problem).doesNotContain(SECRET);
			assertThat(analysis.getAction()).contains("X-Gateway-Key:");
		});
		assertThat(output).doesNotContain(SECRET);
	}

	@Test
	void customizersAreAppliedInOrder() {
		assertThat(sentBy(application().withUserConfiguration(Stamps.class), Delivery.CALL).header("x-stamps"))
			.isEqualTo("first second");
	}

	@Test
	void customizerSetsTheTrustStore() throws IOException {
		try (MockWebServer server = Wire.HTTP_2.start()) {
			server.enqueue(new MockResponse().setBody(text("{'candidates':[{'content':{'parts':[{'text':'ok'}]}}]}")));
			application().withPropertyValues("gemini-tools.base-url=" + Wire.HTTP_2.address(server.getPort()))
				.withBean(GeminiHttpClientCustomizer.class, () -> Wire::trusting)
				.run((context) -> assertThat(context.getBean(ChatModel.class).call("Go")).isEqualTo("ok"));
		}
	}

	@Test
	void customizerSetsTheProxy() throws IOException {
		try (MockWebServer proxy = Wire.PLAIN.start()) {
			proxy.enqueue(new MockResponse().setResponseCode(407));
			application().withUserConfiguration(Proxied.class)
				.withBean(InetSocketAddress.class, () -> new InetSocketAddress("127.0.0.1", proxy.getPort()))
				.run((context) -> assertThatExceptionOfType(GeminiApiException.class)
					.isThrownBy(() -> context.getBean(ChatModel.class).call("Go"))
					.withMessageContaining("HTTP 407"));
		}
	}

	@Configuration(proxyBeanMethods = false)
	static class Proxied {

		@Bean
		GeminiHttpClientCustomizer geminiProxy(InetSocketAddress proxyAddress) {
			return (http) -> http.proxy(new Proxy(Proxy.Type.HTTP, proxyAddress));
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class Stamps {

		@Bean
		@Order(2)
		GeminiHttpClientCustomizer second() {
			return stamp("second");
		}

		@Bean
		@Order(1)
		GeminiHttpClientCustomizer first() {
			return stamp("first");
		}

		private static GeminiHttpClientCustomizer stamp(String name) {
			return (http) -> http.addInterceptor((chain) -> {
				String before = Objects.requireNonNullElse(chain.request().header("X-Stamps"), "");
				return chain.proceed(chain.request().newBuilder().header("X-Stamps", before + " " + name).build());
			});
		}

	}

}
