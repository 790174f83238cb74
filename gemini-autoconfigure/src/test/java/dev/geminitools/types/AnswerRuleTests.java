package dev.geminitools.types;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

import jakarta.validation.constraints.NotBlank;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.error.ModelFeedbackException;
import dev.geminitools.output.GeminiOutputConverters;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

class AnswerRuleTests extends AbstractGeminiTests {

	private static final Consumer<Booking> MUST_EXIST = (booking) -> {
		if (!"R&D".equals(booking.centre())) {
			throw new ModelFeedbackException("There is no cost centre " + booking.centre());
		}
	};

	@AfterEach
	void signOut() {
		SecurityContextHolder.clearContext();
	}

	private static Reply booking(OutputMode mode, String centre) {
		String json = "{\"centre\":\"" + centre + "\"}";
		return (mode == OutputMode.TOOL) ? Reply.call("final_answer", json) : Reply.text(json);
	}

	private static Booking book(Asking asking, ChatClient.ChatClientRequestSpec request, Consumer<Booking> check) {
		return asking.answer(request.advisors(GeminiAdvisorParams.checkAnswer(Booking.class, check)), Booking.class);
	}

	@ParameterizedTest
	@EnumSource
	void feedbackIsACorrectionInEveryMode(Asking asking) {
		Applications.against(this.gemini).run((context) -> {
			for (OutputMode mode : List.of(OutputMode.PROMPTED, OutputMode.NATIVE, OutputMode.TOOL)) {
				List<String> seen = new CopyOnWriteArrayList<>();
				this.gemini.enqueue(booking(mode, " "), booking(mode, "Fun"), booking(mode, "R&D"));
				Consumer<Booking> noting = (booking) -> seen.add(booking.centre());
				assertThat(book(asking, asking.request(context).advisors(GeminiAdvisorParams.outputMode(mode)),
						noting.andThen(MUST_EXIST)))
					.isEqualTo(new Booking("R&D"));
				assertThat(seen).containsExactly("Fun", "R&D");
				assertThat(sent("/contents/4").toString()).contains("There is no cost centre Fun");
			}
		});
	}

	@ParameterizedTest
	@EnumSource
	void ruleHoldsWithoutValidationAndFailsWhenNoCorrectionIsLeft(Asking asking) {
		this.gemini.respondWith((request) -> booking(OutputMode.PROMPTED, "Fun"));
		Applications.against(this.gemini)
			.withPropertyValues("gemini-tools.output.validate=false", "gemini-tools.max-corrections=1")
			.run((context) -> assertThatExceptionOfType(GeminiOutputException.class)
				.isThrownBy(() -> book(asking, asking.request(context), MUST_EXIST))
				.satisfies((ex) -> assertThat(ex.getViolations()).containsExactly("There is no cost centre Fun")));
		assertThat(this.gemini.requests()).hasSize(2);
	}

	@ParameterizedTest
	@EnumSource(names = "BY_HAND.*", mode = Mode.MATCH_ALL)
	void anythingElseEndsTheRequest(Asking asking) {
		for (Throwable thrown : List.of(new IllegalArgumentException("No"), new IOException("Disk"),
				new NoClassDefFoundError("Gone"), new StackOverflowError())) {
			this.gemini.enqueue(booking(OutputMode.PROMPTED, "Fun"));
			assertThatThrownBy(() -> book(asking, ask(), (booking) -> CheckFailureTests.sneak(thrown)))
				.satisfies((ex) -> assertThat(NestedExceptionUtils.getMostSpecificCause(ex)).isSameAs(thrown));
		}
		assertThat(this.gemini.requests()).hasSize(4);
	}

	@ParameterizedTest
	@EnumSource
	void everyCheckRunsAsTheCallerAlsoAfterAToolRound(Asking asking) {
		List<String> users = new CopyOnWriteArrayList<>();
		Consumer<ChatClient.AdvisorSpec> shared = GeminiAdvisorParams.checkAnswer(Booking.class,
				(booking) -> users.add(SecurityContextHolder.getContext().getAuthentication().getName()));
		Applications.against(this.gemini).run((context) -> {
			for (String user : List.of("ann", "bob")) {
				SecurityContextHolder.setContext(new SecurityContextImpl(new TestingAuthenticationToken(user, "")));
				this.gemini.enqueue(CALL_WEATHER, booking(OutputMode.PROMPTED, "R&D"));
				book(asking, asking.request(context).tools(this.weather).advisors(shared),
						(booking) -> users.add("other"));
			}
		});
		assertThat(users).containsExactlyInAnyOrder("ann", "other", "bob", "other");
	}

	@Test
	void checkThatCouldNotRunFailsBeforeTheRequest() {
		Consumer<ChatClient.AdvisorSpec> check = GeminiAdvisorParams.checkAnswer(Booking.class, MUST_EXIST);
		assertThatExceptionOfType(GeminiRequestException.class).isThrownBy(() -> ask().advisors(check).call().content())
			.withMessageContaining(".entity(Booking.class)");
		assertThatExceptionOfType(GeminiRequestException.class)
			.isThrownBy(() -> ask().advisors(check).call().entity(GeminiOutputConverters.of(Booking[].class)))
			.withMessageContaining("Booking[]");
		assertThatIllegalStateException()
			.isThrownBy(() -> ChatClient.create((prompt) -> new ChatResponse(List.of()))
				.prompt("Go")
				.advisors(check)
				.call()
				.entity(Booking.class))
			.withMessageContaining("GeminiChatModel");
		assertThat(this.gemini.requests()).isEmpty();
	}

	record Booking(@NotBlank String centre) {
	}

}
