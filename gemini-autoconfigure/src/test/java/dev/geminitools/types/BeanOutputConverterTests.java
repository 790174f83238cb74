package dev.geminitools.types;

import java.util.List;

import jakarta.validation.constraints.Max;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.converter.BeanOutputConverter;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

class BeanOutputConverterTests extends AbstractGeminiTests {

	private final BeanOutputConverter<Ticket> converter = new BeanOutputConverter<>(Ticket.class);

	private static Reply ticket(OutputMode mode, int priority) {
		String json = text("{'shortSummary':'Leak','priority':" + priority + "}");
		return (mode == OutputMode.TOOL) ? Reply.call("final_answer", json) : Reply.text(json);
	}

	@ParameterizedTest
	@EnumSource(names = { "PROMPTED", "NATIVE", "TOOL" })
	void brokenConstraintIsCorrected(OutputMode mode) {
		Applications.against(this.gemini).run((context) -> {
			this.gemini.enqueue(ticket(mode, 99), ticket(mode, 5));
			assertThat(Asking.INJECTED.request(context)
				.advisors(GeminiAdvisorParams.outputMode(mode))
				.call()
				.entity(this.converter)).isEqualTo(new Ticket("Leak", 5));
			assertThat(sent("/contents/2").toString()).contains("/priority: must be less than or equal to 5");
		});
	}

	@ParameterizedTest
	@EnumSource
	void outputFormatEnforcesConstraintsOnAnyClient(Delivery delivery) {
		Applications.against(this.gemini).run((context) -> {
			for (Asking asking : List.of(Asking.INJECTED, Asking.BY_HAND)) {
				this.gemini.enqueue(ticket(OutputMode.PROMPTED, 99), ticket(OutputMode.PROMPTED, 5));
				String answer = delivery
					.content(asking.request(context).advisors(GeminiAdvisorParams.outputFormat(this.converter)));
				assertThat(this.converter.convert(answer)).isEqualTo(new Ticket("Leak", 5));
				assertThat(sent("/contents/0/parts/0/text").asString()).endsWith(this.converter.getFormat());
			}
		});
	}

	@Test
	void nullIsAcceptedInPromptedMode() {
		this.gemini.enqueue(Reply.text(text("{'shortSummary':null,'priority':1}")));
		Applications.against(this.gemini)
			.run((context) -> assertThat(Asking.INJECTED.request(context).call().entity(this.converter).shortSummary())
				.isNull());
	}

	@Test
	void convertersOwnSchemaAndMapperDecide() {
		JsonMapper snakeCase = JsonMapper.builder().propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE).build();
		BeanOutputConverter<Ticket> own = new BeanOutputConverter<>(Ticket.class, snakeCase) {

			@Override
			protected String generateSchema() {
				return super.generateSchema().replace("shortSummary", "short_summary");
			}

		};
		this.gemini.enqueue(Reply.text(text("{'short_summary':'Leak','priority':99}")),
				Reply.text(text("{'short_summary':'Leak','priority':2}")));
		Applications.against(this.gemini)
			.run((context) -> assertThat(Asking.INJECTED.request(context).call().entity(own))
				.isEqualTo(new Ticket("Leak", 2)));
	}

	@Test
	void validationCanBeSwitchedOff() {
		this.gemini.enqueue(ticket(OutputMode.PROMPTED, 99));
		Applications.against(this.gemini)
			.withPropertyValues("gemini-tools.output.validate=false")
			.run((context) -> assertThat(Asking.INJECTED.request(context).call().entity(this.converter).priority())
				.isEqualTo(99));
	}

	record Ticket(String shortSummary, @Max(5) int priority) {
	}

}
