package dev.geminitools.samples.manual;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Optional;
import java.util.stream.Collectors;

import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.converter.StructuredOutputConverter;
import org.springframework.beans.factory.annotation.Autowired;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.output.GeminiOutputConverters;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * The examples of the pages on typed answers and Java types.
 */
class AnswerGuideTests extends AbstractGuideTests {

	private static final Reply NOTHING = Reply.text("{\"clothing\":[],\"umbrella\":true}");

	private static final Reply COAT = Reply.text("{\"clothing\":[\"coat\"],\"umbrella\":true}");

	@Test
	void answerThatBreaksAConstraintIsAskedForAgain(@Autowired Packing packing) {
		this.gemini.enqueue(NOTHING, COAT);
		assertThat(packing.adviseFor("Oslo").clothing()).containsExactly("coat");
	}

	@Test
	void thirdBadAnswerFails(@Autowired Packing packing) {
		this.gemini.enqueue(NOTHING, NOTHING, NOTHING);
		assertThatExceptionOfType(GeminiOutputException.class).isThrownBy(() -> packing.adviseFor("Oslo"))
			.satisfies((ex) -> assertThat(ex.getViolations()).singleElement().asString().contains("clothing"));
	}

	@Test
	void streamDeliversOnlyTheCorrectedAnswer() {
		ChatClient chat = this.builder.build();
		this.gemini.enqueue(NOTHING, COAT);
		StructuredOutputConverter<Advice> converter = GeminiOutputConverters.of(Advice.class);
		Mono<Advice> advice = chat.prompt("What do I wear in Oslo?")
			.advisors(GeminiAdvisorParams.outputFormat(converter))
			.stream()
			.content()
			.collect(Collectors.joining())
			.map(converter::convert);
		assertThat(advice.block().clothing()).containsExactly("coat");
	}

	@Test
	void handBuiltClientNeedsTheConverterForConstraints(@Autowired ChatModel model) {
		this.gemini.enqueue(NOTHING, NOTHING, COAT);
		assertThat(ChatClient.create(model).prompt("Oslo?").call().entity(Advice.class).clothing()).isEmpty();
		Advice advice = ChatClient.create(model)
			.prompt("What do I wear in Oslo?")
			.call()
			.entity(GeminiOutputConverters.of(Advice.class));
		assertThat(advice.clothing()).containsExactly("coat");
	}

	@Test
	void typeIsShownAndBound() {
		ChatClient chat = this.builder.build();
		String text = "Pay 12.50 by the end of April 2030";
		this.gemini.enqueue(Reply.text("{\"total\":12.50,\"due\":\"2030-04-31\",\"status\":\"OPEN\"}"),
				Reply.text("{\"total\":12.50,\"due\":\"2030-04-30\",\"status\":\"OPEN\"}"));
		Invoice invoice = chat.prompt("Read this invoice: " + text).call().entity(Invoice.class);
		assertThat(invoice).isEqualTo(
				new Invoice(new BigDecimal("12.50"), LocalDate.of(2030, 4, 30), Invoice.Status.OPEN, Optional.empty()));
		assertThat(JsonMapper.shared().readTree(GeminiOutputConverters.of(Invoice.class).getJsonSchema()))
			.isEqualTo(JsonMapper.shared().readTree("""
					{"$schema": "https://json-schema.org/draft/2020-12/schema",
					 "type": "object",
					 "properties": {
					   "total": {"type": "number", "exclusiveMinimum": 0, "description": "With tax"},
					   "due": {"type": "string", "format": "date"},
					   "status": {"type": "string", "enum": ["OPEN", "PAID"]},
					   "note": {"type": ["string", "null"]}},
					 "required": ["total", "due", "status"],
					 "additionalProperties": false}"""));
	}

}
