package dev.geminitools.transport;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.util.MimeTypeUtils;
import org.springframework.util.SerializationUtils;

import dev.geminitools.error.GeminiExchangeFailure;
import dev.geminitools.error.GeminiSentRequest;
import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * What was sent, as the log and the exceptions show it.
 */
@ParameterizedClass
@EnumSource(Delivery.class)
class WireLogTests extends AbstractGeminiTests {

	private final Logger logger = (Logger) LoggerFactory.getLogger("dev.geminitools.http");

	private final ListAppender<ILoggingEvent> entries = new ListAppender<>();

	@Parameter
	Delivery delivery;

	@BeforeEach
	void listen() {
		this.entries.start();
		this.logger.addAppender(this.entries);
		this.logger.setLevel(Level.TRACE);
	}

	@AfterEach
	void stopListening() {
		this.logger.detachAppender(this.entries);
		this.logger.setLevel(null);
	}

	private String log() {
		return this.entries.list.stream().map(ILoggingEvent::getFormattedMessage).collect(Collectors.joining("\n"));
	}

	@Test
	void eachRequestAndReplyIsOneLineWithMediaAndSignaturesShortened() {
		String signature = "c2ln".repeat(100);
		this.gemini.enqueue(Reply.html(502, "Bad\ngateway"), Reply.error(503, "Later"), Reply.parts(text(
				"{'functionCall':{'name':'weather','args':{'city':'Oslo'}},'thoughtSignature':'" + signature + "'}")),
				Reply.text("Cold\ntoday"));
		assertThat(this.delivery.content(chat(model()).prompt()
			.user((user) -> user.text("Look").media(MimeTypeUtils.IMAGE_PNG, new ByteArrayResource(new byte[3000])))
			.tools(this.weather))).isEqualTo("Cold\ntoday");
		assertThat(log().lines()).allMatch((line) -> line.matches("#\\d+ (-->|<--) .*"))
			.filteredOn((line) -> line.contains("--> POST " + this.gemini.baseUrl()))
			.hasSize(4);
		assertThat(log())
			.contains("Look", "HTTP 502", "Bad\\ngateway", "Later", "HTTP 200", "celsius", "Cold\\ntoday",
					"(4000 characters)", "(400 characters)")
			.doesNotContain("A".repeat(100), signature);
		assertThat(this.gemini.lastRequest().rawBody()).contains("A".repeat(4000), signature);
	}

	@Test
	void debugLevelShowsNothing() {
		this.logger.setLevel(Level.DEBUG);
		this.gemini.enqueue(Reply.text("ok"));
		this.delivery.content(ask());
		assertThat(log()).isEmpty();
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void keysAreHiddenInTheLogAndInTheExceptionsRequest(boolean vertexAi) {
		String credential = vertexAi ? VERTEX_TOKEN : Applications.API_KEY;
		Client client = (vertexAi ? vertexAi(this.gemini) : developerApi(this.gemini))
			.httpOptions(HttpOptions.builder()
				.baseUrl(this.gemini.baseUrl())
				.headers(Map.of("X-Pin", "q7z"))
				.extraBody(Map.of("tools",
						List.of(Map.of("search", Map.of("apiKey", "tool-key", "headers", Map.of("A", "tool-header"))))))
				.build())
			.build();
		this.gemini.respondWith((request) -> Reply.error(503, "Echo " + credential));
		Throwable failure = catchThrowable(
				() -> this.delivery.content(chat(model(client, GEMINI_3)).prompt("Mine is " + credential)));
		assertThat(this.gemini.lastRequest().rawBody()).contains("tool-key", "tool-header");
		assertThat(log()).contains("Echo [hidden]", "X-Pin=[hidden]");
		assertThat(List.of(log(), ((GeminiExchangeFailure) failure).getRequest().body()))
			.allSatisfy((shown) -> assertThat(shown).contains("Mine is [hidden]")
				.doesNotContain(credential, "q7z", "tool-key", "tool-header"));
	}

	static Stream<Reply> failures() {
		return Stream.of(Reply.error(400, "No"), Reply.error(503, "Later"), Reply.disconnect(), Reply.silence(),
				Reply.html(200, "Sign in"), Reply.text("Half").thenError(500, "Broke"),
				Reply.redirect(302, "/elsewhere"));
	}

	@ParameterizedTest
	@MethodSource("failures")
	void exceptionGivesItsRequestOnlyThroughTheAccessor(Reply reply) {
		this.gemini.respondWith((request) -> reply);
		Throwable failure = catchThrowable(
				() -> this.delivery.content(chat(model().timeout(Duration.ofSeconds(2))).prompt("Private words")));
		GeminiSentRequest request = ((GeminiExchangeFailure) failure).getRequest();
		assertThat(request.model()).isEqualTo(GEMINI_3);
		assertThat(request.url()).isEqualTo(this.gemini.baseUrl() + this.gemini.lastRequest().path());
		assertThat(Json.MAPPER.readTree(request.body())).isEqualTo(sent(""));
		assertThat(failure + " " + request).doesNotContain("Private words");
		assertThat(((GeminiExchangeFailure) SerializationUtils.clone(failure)).getRequest()).isNull();
	}

}
