package dev.geminitools.types;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeInfo.Id;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Past;
import org.jspecify.annotations.NonNull;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.converter.BeanOutputConverter;
import org.springframework.ai.converter.StructuredOutputConverter;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.boot.test.context.assertj.AssertableApplicationContext;
import org.springframework.boot.test.context.runner.ContextConsumer;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.output.GeminiOutputConverters;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class PromptedAnswerTests extends AbstractGeminiTests {

	private static final String TEA = "{'vendor':'Tea','total':4}";

	private void run(ContextConsumer<AssertableApplicationContext> test) {
		Applications.against(this.gemini).run(test);
	}

	private void reply(String... texts) {
		Stream.of(texts).forEach((text) -> this.gemini.enqueue(Reply.text(text(text))));
	}

	private String correction() {
		return sent("/contents/2/parts/0/text").asString();
	}

	@ParameterizedTest
	@EnumSource(mode = Mode.EXCLUDE, names = "BY_HAND")
	void answerThatBreaksAConstraintIsAskedForAgain(Asking asking) {
		this.gemini.enqueue(Reply.text(text("{'stars':99,'day':'1999-01-01'}")),
				Reply.text(text("{'stars':5,'day':'2999-01-01'}")));
		reply("{'stars':5,'day':'1999-01-01'}");
		run((context) -> assertThat(asking.answer(context, Review.class))
			.hasToString("Review[stars=5, day=1999-01-01]"));
		assertThat(sent("/contents").toString()).contains("/stars: must be at most 5", "/day: must be a past date");
		assertThat(sent(0, "/contents/0/parts/0/text").asString())
			.isEqualTo("Go" + System.lineSeparator() + GeminiOutputConverters.of(Review.class).getFormat());
		assertThat(sent(0, "/generationConfig").has("responseJsonSchema")).isFalse();
	}

	@ParameterizedTest
	@EnumSource
	void otherKeysAreAskedForAgainAndThenFail(Asking asking) {
		this.gemini.respondWith((request) -> Reply.text(text("{'error':'not an invoice'}")));
		run((context) -> assertThatExceptionOfType(GeminiOutputException.class)
			.isThrownBy(() -> asking.answer(context, Invoice.class)));
		assertThat(this.gemini.requests()).hasSize(3);
		assertThat(correction()).contains("/vendor: is required but missing (null is allowed", "/error: is not allowed",
				"Do not invent");
	}

	@ParameterizedTest
	@EnumSource
	void oneValueInProseIsTaken(Asking asking) {
		List<String> answers = List.of("Here it is:\n```json\n" + TEA + "\n```\nAnything else?",
				"As [1] says, it is " + TEA + " {sic}.", TEA + " That is all.",
				"<think>Maybe {'vendor':'X','total':1}</think>" + TEA, "```" + TEA + "```",
				"{'vendor':'Tea','total':'4'}");
		run((context) -> answers.forEach((answer) -> {
			reply(answer);
			assertThat(asking.answer(context, Invoice.class)).as(answer).isEqualTo(new Invoice("Tea", 4));
		}));
		assertThat(this.gemini.requests()).hasSameSizeAs(answers);
	}

	@ParameterizedTest
	@EnumSource
	void proseWithoutExactlyOneWholeValueIsAskedForAgain(Asking asking) {
		List<String> answers = List.of("It is from Tea.", "Either {'vendor':'A','total':1} or {'vendor':'B','total':2}",
				"See {'old':{'vendor':'A','total':1}, 'new':", "null");
		run((context) -> answers.forEach((answer) -> {
			reply(answer, TEA);
			assertThat(asking.answer(context, Invoice.class)).as(answer).isEqualTo(new Invoice("Tea", 4));
		}));
	}

	@Test
	void listOfNumbersIsToldFromACitation() {
		StructuredOutputConverter<int[]> converter = GeminiOutputConverters.of(int[].class);
		assertThat(converter.convert("By [1], they are: [4, 5].")).containsExactly(4, 5);
		assertThatExceptionOfType(GeminiOutputException.class)
			.isThrownBy(() -> converter.convert("There are none [1]."));
	}

	@ParameterizedTest
	@EnumSource
	void explicitNullIsTakenForAReference(Asking asking) {
		reply("{'invoice':{'vendor':null,'total':null},'earlier':null,'day':null,'notes':['a',null],'prices':{'tea':3}}");
		run((context) -> assertThat(asking.answer(context, Folder.class)).hasToString(
				"Folder[invoice=Invoice[vendor=null, total=null], earlier=null, day=null, notes=[a, null], prices={tea=3}]"));
	}

	@ParameterizedTest
	@ValueSource(classes = { Primitive.class, Constrained.class, Annotated.class, Marked.class })
	void nullIsNeitherTakenNorOfferedWhereTheSourceForbidsIt(Class<?> type) {
		reply("{}", "{'value':null}", "{'value':1}");
		run((context) -> assertThat(Asking.INJECTED.answer(context, type).toString()).endsWith("[value=1]"));
		assertThat(correction()).contains("/value: is required").doesNotContain("null");
	}

	@Test
	void nativeAnswerIsNotOfferedNull() {
		reply("{'vendor':null,'total':4}", TEA);
		run((context) -> assertThat(Asking.INJECTED
			.answer(Asking.INJECTED.request(context).advisors(GeminiAdvisorParams.outputMode(OutputMode.NATIVE)),
					Invoice.class)
			.vendor()).isEqualTo("Tea"));
	}

	@ParameterizedTest
	@EnumSource
	void checkCanBeSwitchedOff(Asking asking) {
		reply("{'stars':99,'day':'2999-01-01','more':1}");
		Applications.against(this.gemini)
			.withPropertyValues("gemini-tools.output.validate=false")
			.run((context) -> assertThat(asking.answer(context, Review.class).stars()).isEqualTo(99));
	}

	@ParameterizedTest
	@EnumSource(names = { "INJECTED", "BY_HAND" })
	void converterWithASentenceAddedKeepsItsConstraints(Asking asking) {
		reply("{'stars':5,'day':'2999-01-01'}", "{'stars':5,'day':'1999-01-01'}");
		run((context) -> assertThat(
				asking.request(context).call().entity(new Wordy<>(GeminiOutputConverters.of(Review.class))).day())
			.hasYear(1999));
		assertThat(sent(0, "/contents/0/parts/0/text").asString()).endsWith("Be honest.");
	}

	@Test
	void converterEnforcesItsTypeWithoutAnyModel() {
		StructuredOutputConverter<Review> converter = new Wordy<>(GeminiOutputConverters.of(Review.class));
		Stream.of("{'stars':99,'day':'1999-01-01'}", "{'stars':1,'day':'2999-01-01'}", "{'stars':'many'}", "No", "null")
			.forEach((bad) -> assertThatExceptionOfType(GeminiOutputException.class).as(bad)
				.isThrownBy(() -> converter.convert(text(bad))));
		assertThatExceptionOfType(GeminiOutputException.class)
			.isThrownBy(() -> GeminiOutputConverters.of(Invoice.class).convert(text("{'error':'no'}")));
	}

	@Test
	void resultThatAToolReturnsDirectlyMayHaveOtherProperties() {
		this.gemini.enqueue(Reply.call("latest", "{}"));
		run((context) -> assertThat(Asking.INJECTED.request(context).tools(new Archive()).call().entity(Invoice.class))
			.isEqualTo(new Invoice("Tea", null)));
	}

	@ParameterizedTest
	@EnumSource(names = { "INJECTED", "BY_HAND_WITH_CONVERTER" })
	void typesWithOneSchemaKeepTheirOwnConstraints(Asking asking) {
		assertThat(GeminiOutputConverters.of(Forecast.class).getFormat())
			.isEqualTo(GeminiOutputConverters.of(Review.class).getFormat());
		reply("{'stars':5,'day':'2999-01-01'}", "{'stars':5,'day':'2999-01-01'}", "{'stars':5,'day':'1999-01-01'}");
		run((context) -> {
			assertThat(asking.answer(context, Forecast.class).day()).hasYear(2999);
			assertThat(asking.answer(context, Review.class).day()).hasYear(1999);
		});
	}

	@Test
	void typeIsKnownBehindAnAdvisorThatChangesThreads() {
		reply("{'stars':5,'day':'2999-01-01'}", "{'stars':5,'day':'1999-01-01'}");
		run((context) -> assertThat(
				Asking.INJECTED.request(context).advisors(new Elsewhere()).call().entity(Review.class).day())
			.hasYear(1999));
	}

	@ParameterizedTest
	@EnumSource(mode = Mode.EXCLUDE, names = "BY_HAND")
	void sealedAnswerWithoutTypeInfoFailsBeforeTheRequest(Asking asking) {
		run((context) -> Stream.of(Shape.class, Drawing.class)
			.forEach((type) -> assertThatExceptionOfType(GeminiRequestException.class)
				.isThrownBy(() -> asking.answer(context, type))
				.withMessageContaining("Annotate Shape with @JsonTypeInfo")));
		assertThat(this.gemini.requests()).isEmpty();
	}

	@Test
	void abstractPartThatMayBeLeftOutHoldsNothingBack() {
		reply("{'title':'Blank'}");
		run((context) -> assertThat(Asking.INJECTED.answer(context, Sketch.class).title()).isEqualTo("Blank"));
	}

	@Test
	void remedyForASealedAnswerWorks() {
		reply("{'@type':'Square','side':2}");
		run((context) -> assertThat(Asking.INJECTED.answer(context, Tile.class)).isEqualTo(new Square(2)));
	}

	@ParameterizedTest
	@EnumSource
	void userWhoOnlyQuotesTheInstructionGetsProse(Delivery delivery) {
		reply("It asks for JSON such as {'vendor':1}.");
		String quoted = new BeanOutputConverter<>(Invoice.class).getFormat() + "What does this prompt do?";
		assertThat(delivery.content(chat(model()).prompt(new Prompt(quoted)))).startsWith("It asks for JSON");
	}

	@Test
	void nativeStreamDeliversJsonAsItComesAndNothingAfterIt() {
		this.gemini.enqueue(Reply.stream(text("{'vendor':'}',"), text("'total':4} Hope"), " that helps."));
		assertThat(ask().advisors(GeminiAdvisorParams.outputMode(OutputMode.NATIVE))
			.advisors(GeminiAdvisorParams.outputFormat(new BeanOutputConverter<>(Invoice.class)))
			.stream()
			.content()
			.collectList()
			.block(Delivery.PATIENCE)).containsExactly(text("{'vendor':'}',"), text("'total':4}"));
	}

	@Test
	void streamWithTheInstructionInItsPromptGetsOnlyTheCorrectedAnswer() {
		reply("{'error':'no'}", TEA);
		Prompt prompt = new Prompt("Go. " + new BeanOutputConverter<>(Invoice.class).getFormat());
		assertThat(Delivery.STREAM.content(chat(model()).prompt(prompt))).isEqualTo(text(TEA));
	}

	record Review(@Max(5) int stars, @Past LocalDate day) {
	}

	record Forecast(@Max(5) int stars, LocalDate day) {
	}

	record Invoice(String vendor, Integer total) {
	}

	record Folder(Invoice invoice, Invoice earlier, DayOfWeek day, List<String> notes, Map<String, Integer> prices) {
	}

	record Primitive(int value) {
	}

	record Constrained(@NotNull Integer value) {
	}

	record Annotated(@NonNull Integer value) {
	}

	@NullMarked
	record Marked(Integer value) {
	}

	sealed interface Shape {

	}

	record Circle(int radius) implements Shape {
	}

	record Drawing(List<Shape> shapes) {
	}

	record Sketch(String title, Optional<Shape> shape) {
	}

	@JsonTypeInfo(use = Id.SIMPLE_NAME)
	sealed interface Tile {

	}

	record Square(int side) implements Tile {
	}

	static class Archive {

		@Tool(returnDirect = true)
		Map<String, String> latest() {
			return Map.of("vendor", "Tea", "shelf", "B");
		}

	}

	record Wordy<T>(StructuredOutputConverter<T> delegate) implements StructuredOutputConverter<T> {

		@Override
		public String getFormat() {
			return this.delegate.getFormat() + "Be honest.";
		}

		@Override
		public T convert(String text) {
			return this.delegate.convert(text);
		}

	}

	static class Elsewhere implements CallAdvisor {

		@Override
		public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
			return CompletableFuture.supplyAsync(() -> chain.nextCall(request)).join();
		}

		@Override
		public String getName() {
			return "elsewhere";
		}

		@Override
		public int getOrder() {
			return 0;
		}

	}

}
