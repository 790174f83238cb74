package dev.geminitools.types;

import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonIgnore;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.retry.NonTransientAiException;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.jdbc.BadSqlGrammarException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

import dev.geminitools.error.ModelFeedbackException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.GeminiToolCallbacks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * What the application's constraints, constructors and deserializers throw.
 */
class CheckFailureTests extends AbstractGeminiTests {

	private static final AtomicReference<Throwable> FAILURE = new AtomicReference<>();

	static Stream<Arguments> failures() {
		return Stream
			.of(new BadSqlGrammarException("lookup", "select secret", new SQLException("secret")),
					new IllegalStateException("secret", new ConnectException()), new NullPointerException("secret"),
					new IOException("secret"), new NoClassDefFoundError("secret"), new StackOverflowError())
			.flatMap((failure) -> Stream.of(Constrained.class, Constructed.class, Deserialized.class)
				.map((type) -> Arguments.of(failure, type)));
	}

	@ParameterizedTest
	@MethodSource("failures")
	void failureOfInfrastructureEndsTheRequest(Throwable failure, Class<?> type) {
		FAILURE.set(failure);
		this.gemini.respondWith((request) -> Reply.text("{\"value\":\"bad\"}"));
		for (Asking asking : List.of(Asking.BY_HAND_WITH_CONVERTER, Asking.BY_HAND_STREAM, Asking.BY_HAND_EVENTS)) {
			assertThatThrownBy(() -> asking.answer(ask(), type)).isInstanceOf(NonTransientAiException.class)
				.hasMessageNotContaining("secret")
				.hasRootCause(NestedExceptionUtils.getMostSpecificCause(failure));
		}
		assertThat(this.gemini.requests()).hasSize(3);
	}

	@ParameterizedTest
	@EnumSource
	void failureInAConstraintOfAnArgumentEndsTheRequest(Delivery delivery) {
		FAILURE.set(new BadSqlGrammarException("lookup", "select secret", new SQLException("secret")));
		this.gemini.enqueue(Reply.call("file", "{\"form\":{\"value\":\"bad\"}}"));
		assertThatThrownBy(() -> delivery.content(ask().tools(List.of(GeminiToolCallbacks.from(new Desk())))))
			.hasRootCauseInstanceOf(SQLException.class);
	}

	@ParameterizedTest
	@ValueSource(classes = { Constrained.class, Constructed.class, Deserialized.class })
	void applicationsOwnObjectionIsACorrection(Class<?> type) {
		for (Throwable objection : List.of(new IllegalArgumentException("No such room"),
				new ModelFeedbackException("No such room", new SQLException("secret")),
				catchThrowable(() -> Objects.requireNonNull(null, "No such room")),
				catchThrowable(() -> URI.create("No such room")))) {
			FAILURE.set(objection);
			this.gemini.enqueue(Reply.text("{\"value\":\"bad\"}"), Reply.text("{\"value\":\"good\"}"));
			assertThat(Asking.BY_HAND_WITH_CONVERTER.answer(ask(), type).toString()).contains("good");
			assertThat(sent("/contents/2").toString()).contains("No such room").doesNotContain("secret");
		}
	}

	@Test
	void errorOfTheConverterEndsAnEventStream() {
		FAILURE.set(new NoClassDefFoundError("Gone"));
		this.gemini.enqueue(Reply.text("{\"value\":\"bad\"}"));
		assertThatThrownBy(() -> Asking.BY_HAND_EVENTS.answer(ask(model().validateOutput(false)), Deserialized.class))
			.hasRootCauseInstanceOf(NoClassDefFoundError.class);
	}

	@ParameterizedTest
	@EnumSource
	void textThatOverflowsAPatternIsTooLongToCheck(Delivery delivery) {
		Desk desk = new Desk();
		this.gemini.enqueue(Reply.call("note", "{\"text\":\"" + "word ".repeat(10_000) + "\"}"),
				Reply.call("note", "{\"text\":\"Short.\"}"), Reply.text("Done"));
		assertThat(delivery.content(ask().tools(List.of(GeminiToolCallbacks.from(desk))))).isEqualTo("Done");
		assertThat(sent("/contents/2").toString()).contains("too long to check");
		assertThat(desk.notes).containsExactly("Short.");
	}

	@SuppressWarnings("unchecked")
	static <T extends Throwable> void sneak(Throwable failure) throws T {
		throw (T) failure;
	}

	private static String inspect(String value) {
		if ("bad".equals(value)) {
			sneak(FAILURE.get());
		}
		return value;
	}

	record Constrained(String value) {

		@AssertTrue
		@JsonIgnore
		boolean isKnown() {
			return inspect(this.value) != null;
		}

	}

	record Constructed(String value) {

		Constructed {
			value = inspect(value);
		}

	}

	record Deserialized(@JsonDeserialize(using = Inspector.class) String value) {
	}

	static class Inspector extends ValueDeserializer<String> {

		@Override
		public String deserialize(JsonParser parser, DeserializationContext context) {
			return inspect(parser.getString());
		}

	}

	static class Desk {

		final List<String> notes = new CopyOnWriteArrayList<>();

		@Tool
		void file(Constrained form) {
			this.notes.add(form.value());
		}

		@Tool
		void note(@Pattern(regexp = "(\\w|\\s|[.,])*") String text) {
			this.notes.add(text);
		}

	}

}
