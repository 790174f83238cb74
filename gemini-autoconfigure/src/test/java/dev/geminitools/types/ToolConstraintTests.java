package dev.geminitools.types;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Past;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.support.AopUtils;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.validation.autoconfigure.ValidationAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Description;
import org.springframework.validation.annotation.Validated;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.util.StdConverter;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.error.GeminiToolCallException;
import dev.geminitools.internal.support.Json;
import dev.geminitools.output.GeminiOutputConverters;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.GeminiToolCallbacks;
import dev.geminitools.types.Takers.Stocked;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class ToolConstraintTests extends AbstractGeminiTests {

	private static final List<String> RUNS = new CopyOnWriteArrayList<>();

	@BeforeEach
	void forgetRuns() {
		RUNS.clear();
	}

	private ApplicationContextRunner application() {
		return Applications.against(this.gemini)
			.withBean(Takers.Warehouse.class, () -> new Takers.Warehouse(Set.of("tea")));
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void parameterThatBreaksAConstraintHoldsBackItsTurn(boolean passed) {
		this.gemini.enqueue(Reply.call("refund", "{\"amount\":-9999}"),
				Reply.call("refund", "{\"amount\":5}").andCall("reserve", "{\"sku\":\"gold\"}"),
				Reply.call("refund", "{\"amount\":5}").andCall("reserve", "{\"sku\":\"tea\"}"), Reply.text("Done"));
		application().withConfiguration(AutoConfigurations.of(ValidationAutoConfiguration.class))
			.withBean(Shop.class)
			.withPropertyValues(passed ? "unused=0" : "gemini-tools.include=re*")
			.run((context) -> {
				assertThat(AopUtils.isAopProxy(context.getBean(Shop.class))).isTrue();
				ChatClient.ChatClientRequestSpec request = context.getBean(ChatClient.Builder.class)
					.build()
					.prompt("Go");
				(passed ? request.tools(context.getBean(Shop.class)) : request).call().content();
			});
		assertThat(sent(0, "/tools/0/functionDeclarations/0/parametersJsonSchema/properties/amount"))
			.isEqualTo(json("{'type':'integer','minimum':1,'maximum':500}"));
		assertThat(sent(2, "/contents/4").toString()).contains("/sku: is not in stock", "Another call of this turn");
		assertThat(RUNS).containsExactly("refund 5", "reserve tea");
	}

	@Test
	void validatorIsNotAskedAboutAnArgumentThatDidNotBind() {
		this.gemini.enqueue(Reply.call("hold", "{\"day\":\"soon\",\"count\":1}"),
				Reply.call("hold", "{\"day\":\"2030-01-31\",\"count\":1}"), Reply.text("Done"));
		ask().tools(List.of(GeminiToolCallbacks.from(new Desk()))).call().content();
		assertThat(RUNS).containsExactly("hold 2030-01-31");
	}

	@Test
	void checkCreatesNoLazyBean() {
		this.gemini.respondWith((request) -> Reply.call("reserve", "{\"sku\":\"gold\"}"));
		application().withBean("shop", Shop.class, Shop::new, (definition) -> definition.setLazyInit(true))
			.withPropertyValues("gemini-tools.include=reserve")
			.run((context) -> {
				assertThatExceptionOfType(GeminiToolCallException.class)
					.isThrownBy(() -> context.getBean(ChatClient.Builder.class).build().prompt("Go").call().content())
					.withMessageContaining("is not in stock");
				assertThat(context.getBeanFactory().containsSingleton("shop")).isFalse();
			});
	}

	@Test
	void functionBeansInputIsValidated() {
		this.gemini.enqueue(Reply.call("pack", "{\"sku_code\":\"gold\"}"), Reply.call("pack", "{\"sku_code\":\"tea\"}"),
				Reply.text("Done"));
		application().withUserConfiguration(Packing.class)
			.withPropertyValues("gemini-tools.include=pack")
			.run((context) -> context.getBean(ChatClient.Builder.class).build().prompt("Go").call().content());
		assertThat(RUNS).containsExactly("pack tea");
	}

	@Test
	void decoratedCallbackOfAJdkProxyIsStillChecked() {
		Register register = (day) -> RUNS.add("born " + day);
		ToolCallback tool = GeminiToolCallbacks.from(new ProxyFactory(new Registrar(register)).getProxy())[0];
		this.gemini.enqueue(Reply.call("born", "{\"day\":\"2999-01-01\"}"),
				Reply.call("born", "{\"day\":\"1999-01-01\"}"), Reply.text("Done"));
		ask().tools(new Decorator(tool.getToolDefinition(), tool)).call().content();
		assertThat(RUNS).containsExactly("born 1999-01-01");
	}

	@Test
	void constraintsThatASchemaCanStateAreInIt() {
		JsonNode schema = Json.MAPPER.readTree(GeminiOutputConverters.of(Form.class).getJsonSchema());
		assertThat(schema.get("properties")).isEqualTo(json("""
				{'code':{'type':'string','pattern':'^(?:[A-Z]{2}|none)$','minLength':2,'maxLength':4},
				 'javaOnly':{'type':'string'},
				 'mail':{'type':'string','format':'email'},
				 'price':{'type':'number','exclusiveMinimum':0.5},
				 'sizes':{'type':'array','items':{'type':'number','exclusiveMinimum':0},'maxItems':3},
				 'agreed':{'type':'boolean','enum':[true]},
				 'otherGroup':{'type':'string'},
				 'named':{'type':'string'}}"""));
		assertThat(schema.get("required")).contains(json("'named'"));
	}

	@ParameterizedTest
	@ValueSource(classes = { Converted.class, Split.class })
	void constraintOnWhatIsMadeOfAValueIsEnforcedAndNotShown(Class<?> type) {
		this.gemini.enqueue(Reply.text("{\"words\":\"one two three\"}"), Reply.text("{\"words\":\"one two\"}"));
		ask().advisors(GeminiAdvisorParams.outputMode(OutputMode.NATIVE))
			.call()
			.entity(GeminiOutputConverters.of(type));
		assertThat(sent(0, "/generationConfig/responseJsonSchema/properties/words"))
			.isEqualTo(json("{'type':'string'}"));
		assertThat(sent(1, "/contents/2").toString()).contains("/words: size must be between 0 and 2");
	}

	record Converted(@JsonDeserialize(converter = Words.class) @Size(max = 2) List<String> words) {
	}

	static class Words extends StdConverter<String, List<String>> {

		@Override
		public List<String> convert(String text) {
			return List.of(text.split(" "));
		}

	}

	static class Split {

		@Size(max = 2)
		public final List<String> words;

		@JsonCreator
		Split(@JsonProperty("words") String words) {
			this.words = new Words().convert(words);
		}

	}

	record Form(@Pattern(regexp = "[A-Z]{2}|none") @Size(min = 2, max = 4) String code,
			@Pattern(regexp = "\\p{Alpha}++") String javaOnly, @Email String mail,
			@DecimalMin(value = "0.5", inclusive = false) BigDecimal price, @Size(max = 3) List<@Positive Double> sizes,
			@AssertTrue boolean agreed, @Size(max = 1, groups = Register.class) String otherGroup,
			@JsonProperty("named") @NotNull String renamed) {
	}

	@Validated
	static class Shop {

		@Tool
		void refund(@Min(1) @Max(500) int amount) {
			RUNS.add("refund " + amount);
		}

		@Tool
		void reserve(@Stocked String sku) {
			RUNS.add("reserve " + sku);
		}

	}

	static class Desk {

		@Tool
		void hold(@Weekday LocalDate day, int count) {
			RUNS.add("hold " + day);
		}

	}

	@Retention(RetentionPolicy.RUNTIME)
	@Constraint(validatedBy = WeekdayValidator.class)
	@interface Weekday {

		String message() default "is no weekday";

		Class<?>[] groups() default {};

		Class<? extends Payload>[] payload() default {};

	}

	public static class WeekdayValidator implements ConstraintValidator<Weekday, LocalDate> {

		@Override
		public boolean isValid(LocalDate day, ConstraintValidatorContext context) {
			return day.getDayOfWeek().getValue() < 6;
		}

	}

	interface Register {

		@Tool
		void born(@Past LocalDate day);

	}

	record Registrar(Register delegate) implements Register {

		@Override
		public void born(LocalDate day) {
			this.delegate.born(day);
		}

	}

	record Decorator(ToolDefinition getToolDefinition, ToolCallback delegate) implements ToolCallback {

		@Override
		public String call(String input) {
			return this.delegate.call(input);
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class Packing {

		@Bean
		@Description("Packs")
		Consumer<Takers.Line> pack() {
			return (line) -> RUNS.add("pack " + line.sku());
		}

	}

}
