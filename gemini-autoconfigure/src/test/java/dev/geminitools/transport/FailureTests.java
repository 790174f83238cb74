package dev.geminitools.transport;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.retry.RetryPolicy;

import dev.geminitools.chat.GeminiChatModelBuilder;
import dev.geminitools.error.GeminiApiException;
import dev.geminitools.error.GeminiConnectionException;
import dev.geminitools.error.GeminiFinishException;
import dev.geminitools.error.GeminiPromptBlockedException;
import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.error.GeminiTimeoutException;
import dev.geminitools.error.GeminiTransientApiException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Refusal;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

/**
 * No failure looks like success, in calls and streams, with our client and the
 * application's own.
 */
@ParameterizedClass
@CsvSource({ "CALL,false", "CALL,true", "STREAM,false", "STREAM,true" })
@ExtendWith(OutputCaptureExtension.class)
class FailureTests extends AbstractGeminiTests {

	private final Delivery delivery;

	private final boolean usersClient;

	FailureTests(Delivery delivery, boolean usersClient) {
		this.delivery = delivery;
		this.usersClient = usersClient;
	}

	@Override
	protected GeminiChatModelBuilder model() {
		return this.usersClient ? model(developerApi(this.gemini).build(), GEMINI_3) : super.model();
	}

	private <T extends Throwable> T failure(Class<T> type, Reply reply) {
		this.gemini.respondWith((request) -> reply);
		return assertThatExceptionOfType(type).isThrownBy(() -> this.delivery.content(ask().tools(this.weather)))
			.actual();
	}

	@Test
	void blockedPrompt() {
		assertThat(
				failure(GeminiPromptBlockedException.class, Reply.blockedPrompt("PROHIBITED_CONTENT")).getBlockReason())
			.isEqualTo("PROHIBITED_CONTENT");
	}

	@ParameterizedTest
	@ValueSource(strings = { "SAFETY", "RECITATION", "MODEL_ARMOR", "CONTINUATION", "A_REASON_OF_NEXT_YEAR" })
	void filteredOrUnknownFinish(String reason) {
		GeminiFinishException failure = failure(GeminiFinishException.class,
				Reply.text("Half").withFinishReason(reason));
		assertThat(failure.getFinishReason()).isEqualTo(reason);
		assertThat(this.gemini.requests()).hasSize(1);
	}

	@Test
	void tokenLimitFailsWithoutTextAndReturnsTextThatWasCut() {
		assertThat(failure(GeminiFinishException.class, Reply.thought("Hmm").withFinishReason("MAX_TOKENS")))
			.hasMessageContaining("max-output-tokens");
		this.gemini.respondWith((request) -> Reply.text("Half").withFinishReason("MAX_TOKENS"));
		assertThat(this.delivery.content(ask())).isEqualTo("Half");
		assertThat(this.delivery.lastResponse(ask()).getResult().getMetadata().getFinishReason())
			.isEqualTo("MAX_TOKENS");
	}

	@Test
	void replyThatIsCutShort() {
		failure(GeminiConnectionException.class, Reply.stream("a", "b").thenDisconnect());
		assertThat(this.gemini.requests()).hasSize((this.delivery != Delivery.STREAM) ? 3 : 1);
	}

	@Test
	void proxysErrorPage() {
		assertThat(failure(GeminiTransientApiException.class, Reply.html(502, "<html>Bad gateway</html>")).getError()
			.statusCode()).isEqualTo(502);
	}

	@Test
	void proxysPageWithStatus200() {
		assertThat(failure(GeminiReplyException.class, Reply.html(200, "<html>Sign in</html>")))
			.hasMessageContaining("Sign in");
	}

	@ParameterizedTest
	@ValueSource(ints = { 400, 401, 403, 404 })
	void clientErrorCarriesGeminisReasonAndIsNotRetried(int status) {
		GeminiApiException failure = failure(GeminiApiException.class, Reply.error(status, "Because"));
		assertThat(failure).hasMessageContaining("Because");
		assertThat(failure.getError().statusCode()).isEqualTo(status);
		assertThat(this.gemini.requests()).hasSize(1);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			tools[0].function_declarations[1].parameters_json_schema: bad | other
			schema at properties.city must be a boolean or an object      | weather
			""")
	void refusalOfASchemaNamesTheTool(String message, String tool) {
		this.gemini.enqueue(Reply.error(400, message));
		assertThatExceptionOfType(GeminiApiException.class)
			.isThrownBy(() -> this.delivery.content(ask().tools(this.weather, RecordingTool.of("other", "{}"))))
			.withMessageContaining("tool '" + tool + "'");
	}

	@ParameterizedTest
	@ValueSource(ints = { 200, 400, 503 })
	void echoedKeyIsHidden(int status, CapturedOutput output) {
		String echo = "Bad key " + Applications.API_KEY + " or Bearer abcdef123456";
		StringWriter trace = new StringWriter();
		failure(RuntimeException.class, (status != 200) ? Reply.error(status, echo) : Reply.html(200, echo))
			.printStackTrace(new PrintWriter(trace));
		assertThat(trace + output.getAll()).doesNotContain(Applications.API_KEY, "abcdef123456");
		assertThat(trace.toString()).contains("Bad key [hidden] or Bearer [hidden]");
	}

	@ParameterizedTest
	@ValueSource(ints = { 408, 429, 499, 500, 503 })
	void transientErrorIsRetriedByOneLayerOnly(int status) {
		failure(GeminiTransientApiException.class, Reply.error(status, "Later"));
		assertThat(this.gemini.requests()).hasSize(3);
	}

	@Test
	void retryNeverRunsAToolAgain() {
		this.gemini.enqueue(Reply.disconnect(), CALL_WEATHER.thenDisconnect(), CALL_WEATHER, Reply.error(503, "Later"),
				Reply.text("ok"));
		assertThat(this.delivery.content(ask().tools(this.weather))).isEqualTo("ok");
		assertThat(this.weather.inputs()).hasSize(1);
	}

	@Test
	void geminisDelayTakesThePlaceOfThePolicys(CapturedOutput output) {
		this.gemini.enqueue(Reply.rateLimited(Duration.ofMillis(25)), Reply.text("ok"));
		assertThat(this.delivery
			.content(ask(model().retryPolicy(RetryPolicy.builder().delay(Duration.ofHours(1)).build()))))
			.isEqualTo("ok");
		assertThat(output).contains("Trying again in 25 ms");
	}

	@Test
	void delayPastTheLimitFailsAtOnceAndIsCarried() {
		assertThat(failure(GeminiTransientApiException.class, Reply.rateLimited(Duration.ofMillis(90_500))).getError()
			.retryDelay()).isEqualTo(Duration.ofMillis(90_500));
		assertThat(this.gemini.requests()).hasSize(1);
	}

	@Test
	void waitsAreLimitedTogether() {
		this.gemini.respondWith((request) -> Reply.rateLimited(Duration.ofMillis(20)));
		assertThatExceptionOfType(GeminiTransientApiException.class)
			.isThrownBy(() -> this.delivery.content(ask(model().maxRetryWait(Duration.ofMillis(30)))));
		assertThat(this.gemini.requests()).hasSize(2);
	}

	@Test
	void spendingCapFailsAtOnce() {
		GeminiTransientApiException failure = failure(GeminiTransientApiException.class,
				Reply.refusal(Refusal.SPENDING_CAP));
		assertThat(failure.getError().spendingCap()).isTrue();
		assertThat(failure).hasMessageContaining("not retried");
		assertThat(this.gemini.requests()).hasSize(1);
	}

	@ParameterizedTest
	@ValueSource(strings = { "", "BLOCK_REASON_UNSPECIFIED", "BLOCKED_REASON_UNSPECIFIED" })
	void unspecifiedBlockReasonCountsOnlyWithoutAnAnswer(String reason) {
		String feedback = "{\"promptFeedback\":{\"blockReason\":\"" + reason + "\"}}";
		this.gemini.enqueue(Reply.chunks(feedback, AbstractWireTests.lastChunk("ok")));
		assertThat(this.delivery.content(ask())).isEqualTo("ok");
		failure(GeminiPromptBlockedException.class, Reply.json(feedback));
	}

	@Test
	void dailyQuotaFailsAtOnce() {
		assertThat(failure(GeminiTransientApiException.class, Reply.dailyQuotaExceeded(Duration.ofMillis(1))).getError()
			.dailyQuota()).isTrue();
		assertThat(this.gemini.requests()).hasSize(1);
	}

	@Test
	void silenceTimesOutAndIsNotRetried(CapturedOutput output) {
		this.gemini.respondWith((request) -> Reply.silence());
		assertThatExceptionOfType(GeminiTimeoutException.class)
			.isThrownBy(() -> this.delivery.content(ask(model().timeout(Duration.ofMillis(300)))))
			.withMessageContaining("gemini-tools.timeout");
		await().untilAsserted(() -> assertThat(this.gemini.requests()).hasSize(1));
		assertThat(output).doesNotContain("Trying again");
	}

	@Test
	void serverThatIsGoneIsAConnectionFault() {
		ChatClient.ChatClientRequestSpec request = ask();
		this.gemini.close();
		assertThatExceptionOfType(GeminiConnectionException.class).isThrownBy(() -> this.delivery.content(request));
	}

}
