package dev.geminitools.types;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.EnumSource.Mode;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.jackson.autoconfigure.JacksonAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.autoconfigure.GeminiJsonMapperCustomizer;
import dev.geminitools.internal.callback.JavaTools;
import dev.geminitools.output.GeminiOutputConverters;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

class ApplicationMapperTests extends AbstractGeminiTests {

	private static final String BILL = "{'net_price':'9.90 NOK','due_day':'31.01.2030','weight':{'kg':1.5}}";

	private static final Bill BOUND = new Bill(new Money(new BigDecimal("9.90"), Currency.getInstance("NOK")),
			LocalDate.of(2030, 1, 31), new Weight(1500), null);

	private final Office office = new Office();

	private ApplicationContextRunner application() {
		return Applications.against(this.gemini)
			.withConfiguration(AutoConfigurations.of(JacksonAutoConfiguration.class))
			.withPropertyValues("spring.jackson.property-naming-strategy=SNAKE_CASE",
					"spring.jackson.deserialization.fail-on-missing-creator-properties=true",
					"spring.jackson.deserialization.unwrap-root-value=true")
			.withBean(JacksonModule.class, ApplicationMapperTests::module)
			.withBean(Office.class, () -> this.office);
	}

	private static JacksonModule module() {
		DateTimeFormatter days = DateTimeFormatter.ofPattern("dd.MM.yyyy");
		SimpleModule module = new SimpleModule("office").setMixInAnnotation(Bill.class, WithoutClerk.class);
		add(module, Money.class, (money) -> money.amount() + " " + money.currency(),
				(json) -> new Money(new BigDecimal(json.asString().split(" ", -1)[0]),
						Currency.getInstance(json.asString().split(" ", -1)[1])));
		add(module, LocalDate.class, days::format, (json) -> LocalDate.parse(json.asString(), days));
		add(module, Weight.class, (weight) -> Map.of("kg", weight.grams() / 1000.0),
				(json) -> new Weight(Math.round(json.get("kg").asDouble() * 1000)));
		return module;
	}

	private static <T> void add(SimpleModule module, Class<T> type, Function<T, Object> writer,
			Function<JsonNode, T> reader) {
		module.addSerializer(type, new ValueSerializer<>() {
			@Override
			public void serialize(T value, JsonGenerator json, SerializationContext context) {
				context.writeValue(json, writer.apply(value));
			}
		}).addDeserializer(type, new ValueDeserializer<>() {
			@Override
			public T deserialize(JsonParser parser, DeserializationContext context) {
				return reader.apply(context.readTree(parser));
			}
		});
	}

	@ParameterizedTest
	@CsvSource({ "INJECTED, false", "INJECTED, true", "BY_HAND, true" })
	void argumentIsShownAndBoundAsTheApplicationReadsIt(Asking asking, boolean passed) {
		this.gemini.enqueue(Reply.call("pay", text("{'bill':" + BILL.replace("9.90 NOK", "9.90") + "}")),
				Reply.call("pay", text("{'bill':" + BILL + "}")), Reply.text("Done"));
		application().withPropertyValues(passed ? "unused=0" : "gemini-tools.include=pay").run((context) -> {
			ChatClient.ChatClientRequestSpec request = asking.request(context);
			(passed ? request.tools(this.office) : request).call().content();
		});
		assertThat(this.office.taken).containsExactly(BOUND);
		assertThat(sent(0, "/tools/0/functionDeclarations/0/parametersJsonSchema/properties/bill/properties"))
			.isEqualTo(
					json("""
							{'net_price':{'type':'string','examples':['12.34 EUR']},
							 'due_day':{'type':'string','examples':['31.01.2030']},
							 'weight':{'type':'object','properties':{'kg':{'type':'number','examples':[1.234]}},'additionalProperties':true,'required':['kg']}}"""));
		assertThat(sent("/contents/2").toString()).contains("/bill/net_price");
	}

	@ParameterizedTest
	@EnumSource(names = "BY_HAND", mode = Mode.EXCLUDE)
	void answerIsShownAndBoundAsTheApplicationReadsIt(Asking asking) {
		this.gemini.enqueue(Reply.text(text(BILL)));
		application().run((context) -> assertThat(asking.answer(context, Bill.class)).isEqualTo(BOUND));
		assertThat(sent("/contents/0/parts/0/text").asString()).contains("net_price", "12.34 EUR")
			.doesNotContain("netPrice", "clerk");
	}

	@Test
	void anotherConverterOfTheTypeReadsTheAnswerAlike() {
		this.gemini.enqueue(Reply.text(text(BILL)));
		application().run((context) -> {
			String answer = Delivery.STREAM.content(Asking.INJECTED.request(context)
				.advisors(GeminiAdvisorParams.outputFormat(GeminiOutputConverters.of(Bill.class))));
			assertThat(GeminiOutputConverters.of(Bill.class).convert(answer)).isEqualTo(BOUND);
		});
	}

	@Test
	void customizerChangesTheMapperForGeminiAlone() {
		this.gemini.enqueue(Reply.text(text(BILL.replace('_', '-'))));
		application()
			.withBean(GeminiJsonMapperCustomizer.class,
					() -> (mapper) -> mapper.propertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE))
			.run((context) -> {
				assertThat(Asking.INJECTED.answer(context, Bill.class)).isEqualTo(BOUND);
				assertThat(context.getBean(JsonMapper.class).writeValueAsString(BOUND)).contains("net_price");
			});
	}

	@ParameterizedTest
	@EnumSource(names = { "INJECTED", "BY_HAND" })
	void enumHasOneSpellingAndAnEmptyOptionalOneIsAbsent(Asking asking) {
		this.gemini.enqueue(Reply.call("repaint", text("{'colour':'','trim':''}")),
				Reply.call("repaint", text("{'colour':'RED','trim':'','edge':''}")), Reply.text("Done"));
		application().run((context) -> {
			asking.request(context).tools(this.office).call().content();
			assertThat(context.getBean(JavaTools.class).types().mapper().writeValueAsString(Colour.RED))
				.isEqualTo("\"RED\"");
		});
		assertThat(sent("/contents/2").toString()).contains("/colour: must be").doesNotContain("/trim");
		assertThat(this.office.taken).containsExactly("RED null Optional.empty");
	}

	@ParameterizedTest
	@EnumSource(names = { "PROMPTED", "NATIVE" })
	void emptyOptionalEnumOfAnAnswerIsAbsent(OutputMode mode) {
		this.gemini.enqueue(Reply.text(text("{'trim':''}")));
		assertThat(
				Asking.BY_HAND_WITH_CONVERTER.answer(ask().advisors(GeminiAdvisorParams.outputMode(mode)), Wall.class)
					.trim())
			.isEmpty();
	}

	record Money(BigDecimal amount, Currency currency) {
	}

	record Weight(long grams) {
	}

	record Bill(Money netPrice, LocalDate dueDay, Weight weight, String clerk) {
	}

	@JsonIgnoreProperties("clerk")
	interface WithoutClerk {

	}

	record Wall(Optional<Colour> trim) {
	}

	enum Colour {

		RED;

		@Override
		public String toString() {
			return "a warm red";
		}

	}

	static class Office {

		final List<Object> taken = new CopyOnWriteArrayList<>();

		@Tool
		void pay(Bill bill) {
			this.taken.add(bill);
		}

		@Tool
		void repaint(Colour colour, @ToolParam(required = false) Colour trim, Optional<Colour> edge) {
			this.taken.add(colour.name() + " " + trim + " " + edge);
		}

	}

}
