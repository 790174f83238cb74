package dev.geminitools.samples.manual;

import java.util.List;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.schema.ProcessedSchema;
import dev.geminitools.schema.SchemaRepair;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * The examples of the pages on tools, results and schemas.
 */
class ToolGuideTests extends AbstractGuideTests {

	@Test
	void callThatBreaksAConstraintIsCorrected(@Autowired Concierge concierge) {
		this.gemini.enqueue(Reply.call("book", "{\"arrival\":\"2030-05-01\",\"nights\":30}"),
				Reply.call("book", "{\"arrival\":\"2030-05-01\",\"nights\":14}"), Reply.text("Booked for two weeks."));
		assertThat(concierge.answer("Book all of May")).isEqualTo("Booked for two weeks.");
		assertThat(sent("/contents").findValuesAsString("departure")).containsExactly("2030-05-15");
		assertThat(sent("/contents").findValuesAsString("error"))
			.containsExactly("Not run. Correct this and try again: /nights: must be at most 14 (got 30)");
	}

	@Test
	void resourceArrivesAsAnImage(@Autowired Concierge concierge) {
		this.gemini.enqueue(Reply.call("floorPlan", "{\"room\":7}"), Reply.text("It faces south."));
		concierge.answer("Where does room 7 face?");
		assertThat(sent("/contents/2/parts/0/functionResponse/parts/0/inlineData/mimeType").asString())
			.isEqualTo("image/png");
	}

	@Test
	void resultIsAwaitedAndItsImageSent(@Autowired RoomTools tools) {
		this.gemini.enqueue(Reply.call("room", "{\"number\":7}").andCall("room", "{\"number\":41}"), Reply.text("7."));
		this.builder.build().prompt("Room 7 or 41?").tools(tools).call().content();
		assertThat(sent("/contents/2").findValues("response")).map(JsonNode::toString)
			.containsExactly("{\"number\":7,\"price\":120,\"plan\":\"[image/png, 67 bytes]\"}",
					"{\"error\":\"No such room\"}");
		assertThat(sent("/contents/2").findValuesAsString("mimeType")).containsExactly("image/png");
	}

	@Test
	void schemaIsRepaired() {
		ProcessedSchema processed = new GeminiSchemaPostProcessor().processToolSchema("""
				{"type": "object",
				 "properties": {"price": {"type": "number", "minimum": 0, "exclusiveMinimum": true}},
				 "required": ["price", "leftover"]}""");
		String sent = processed.json();
		List<SchemaRepair> repairs = processed.repairs();
		assertThat(JsonMapper.shared().readTree(sent)).isEqualTo(JsonMapper.shared().readTree("""
				{"type": "object",
				 "properties": {"price": {"type": "number", "exclusiveMinimum": 0}},
				 "required": ["price"]}"""));
		assertThat(repairs).extracting(SchemaRepair::rule).containsExactly("exclusive-bound", "undeclared-required");
	}

}
