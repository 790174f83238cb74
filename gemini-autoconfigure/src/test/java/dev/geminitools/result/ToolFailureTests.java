package dev.geminitools.result;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

import jakarta.persistence.EntityNotFoundException;
import org.example.vendor.VendorClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.ai.tool.execution.ToolExecutionExceptionProcessor;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.util.Assert;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.util.UriComponentsBuilder;
import reactor.core.publisher.Mono;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.error.ModelFeedbackException;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

@ExtendWith(OutputCaptureExtension.class)
class ToolFailureTests extends AbstractResultTests {

	private static final BadSqlGrammarException BAD_SQL = new BadSqlGrammarException("query", "select secret",
			new SQLException("secret"));

	private static Supplier<Object> throwing(RuntimeException failure) {
		return () -> {
			throw failure;
		};
	}

	private static int parseOrThrow(Function<Exception, String> message) {
		try {
			return Integer.parseInt("secret");
		}
		catch (NumberFormatException ex) {
			throw new IllegalArgumentException(message.apply(ex), ex);
		}
	}

	@ParameterizedTest
	@EnumSource
	void applicationsOwnMessageReachesTheModel(Route route) {
		List<Supplier<Object>> tools = List.of(throwing(new IllegalArgumentException("No such room")),
				throwing(new RoomException("No such room", null)),
				throwing(new EntityNotFoundException("No such room")),
				throwing(new ResponseStatusException(HttpStatus.NOT_FOUND, "No such room")),
				throwing(new AccessDeniedException("No such room")), () -> Mono.error(RoomException::new),
				() -> Optional.empty().orElseThrow(RoomException::new),
				() -> VendorClient.retry(() -> Assert.state(false, "No such room")),
				() -> CompletableFuture.runAsync(() -> Assert.state(false, "No such room")),
				() -> parseOrThrow((cause) -> "No such room"),
				throwing(new ModelFeedbackException("No such room", BAD_SQL)),
				throwing(new RoomException("secret", new ModelFeedbackException("No such room", BAD_SQL))),
				() -> CompletableFuture.failedFuture(new RoomException("No such room", null)).join(),
				() -> Stream.of(1).map((room) -> throwing(new ModelFeedbackException("No such room")).get()), () -> {
					Assert.state(false, "No such room");
					return 1;
				});
		application().run((context) -> tools
			.forEach((tool) -> assertThat(errorOf(resultOf(route, context, tool))).contains("No such room")
				.doesNotContain("secret")));
	}

	@ParameterizedTest
	@EnumSource
	void failureOfInfrastructureIsLoggedUnderAnIdThatTheModelGets(Route route, CapturedOutput log) {
		List<Supplier<Object>> tools = List.of(throwing(BAD_SQL), throwing(new NullPointerException("secret")),
				throwing(new RoomException("Cannot book: " + BAD_SQL.getMessage(), BAD_SQL)),
				throwing(new UncheckedIOException(new ConnectException("secret"))),
				throwing(new HttpClientErrorException(HttpStatus.UNAUTHORIZED, "secret")),
				throwing(new IllegalStateException("secret", new NoClassDefFoundError("secret"))),
				() -> UriComponentsBuilder.fromUriString("/{secret}").buildAndExpand(Map.of()),
				() -> Integer.parseInt("secret"), () -> parseOrThrow((cause) -> "Bad room: " + cause.getMessage()),
				() -> VendorClient.connect("secret"), () -> VendorClient.parse("secret"),
				() -> Mono.fromSupplier(() -> VendorClient.connect("secret")),
				() -> CompletableFuture.supplyAsync(() -> VendorClient.connect("secret")),
				() -> Mono.error(new IOException("secret")), () -> List.of(Mono.error(BAD_SQL)), () -> BAD_SQL);
		application().run((context) -> tools.forEach((tool) -> {
			String error = errorOf(resultOf(route, context, tool));
			assertThat(error).matches(INTERNAL_ERROR);
			assertThat(log.getAll()).containsOnlyOnce(idIn(error));
			assertThat(log.getAll().substring(log.getAll().indexOf(idIn(error)))).contains("secret");
		}));
	}

	@ParameterizedTest
	@EnumSource
	void timeoutOfAReturnDirectToolIsNeverTheAnswer(Route route) {
		ToolCallback hanging = FunctionToolCallback.builder("work", () -> new CompletableFuture<String>())
			.toolMetadata(ToolMetadata.builder().returnDirect(true).build())
			.build();
		application("gemini-tools.execution[0].match=work", "gemini-tools.execution[0].timeout=50ms").run((context) -> {
			if (route == Route.INJECTED_CALL || route == Route.INJECTED_STREAM) {
				assertThat(errorOf(resultOf(route, context, "work", hanging))).contains("timed out");
				return;
			}
			this.gemini.enqueue(Reply.call("work", "{}"));
			assertThatExceptionOfType(GeminiRequestException.class).isThrownBy(() -> route.ask(context, hanging))
				.withMessageContaining("timed out");
		});
	}

	@Test
	void checkedExceptionAndErrorOfABeanAreHiddenToo() {
		application("gemini-tools.include=*").withBean(Archive.class).run((context) -> {
			for (String tool : List.of("read", "load")) {
				assertThat(errorOf(resultOf(Route.INJECTED_CALL, context, tool, this.weather))).matches(INTERNAL_ERROR);
			}
		});
	}

	@ParameterizedTest
	@EnumSource(names = { "INJECTED_CALL", "INJECTED_STREAM" })
	void applicationsProcessorDecidesAlone(Route route) {
		application().withBean(ToolExecutionExceptionProcessor.class, () -> Throwable::getMessage)
			.run((context) -> assertThat(errorOf(resultOf(route, context, throwing(BAD_SQL))))
				.contains("select secret"));
	}

	@Test
	void applicationThatAsksForExceptionsGetsTheOriginalCause() {
		this.gemini.enqueue(Reply.call("work", "{}"));
		application("spring.ai.tools.throw-exception-on-error=true")
			.run((context) -> assertThatExceptionOfType(ToolExecutionException.class)
				.isThrownBy(() -> Route.INJECTED_CALL.ask(context, tool(throwing(BAD_SQL))))
				.withCause(BAD_SQL));
	}

	@ParameterizedTest
	@EnumSource
	void converterThatFailsDoesNotHideThatTheToolRan(Route route) {
		ToolCallback tool = FunctionToolCallback.builder("work", () -> 1).toolCallResultConverter((value, type) -> {
			throw new IllegalStateException("secret");
		}).build();
		application().run((context) -> assertThat(errorOf(resultOf(route, context, "work", tool))).startsWith(UNWRITTEN)
			.doesNotContain("secret"));
	}

	static class RoomException extends RuntimeException {

		RoomException() {
			super("No such room");
		}

		RoomException(String message, Throwable cause) {
			super(message, cause);
		}

	}

	static class Archive {

		@Tool(description = "Reads")
		String read() throws IOException {
			throw new IOException("/srv/secret");
		}

		@Tool(description = "Loads")
		String load() {
			throw new AssertionError("secret");
		}

	}

}
