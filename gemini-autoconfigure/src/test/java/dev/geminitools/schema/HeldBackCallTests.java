package dev.geminitools.schema;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;

import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Through {@code ChatClient}: a call that breaks what Gemini was shown, or that cannot be
 * checked, is held back and corrected.
 */
class HeldBackCallTests extends AbstractGeminiTests {

	private static final String SENT_SCHEMA = "/tools/0/functionDeclarations/0/parametersJsonSchema";

	private static final String NESTED = "{'type':'object','properties':{'n':{'$ref':'#/$defs/n'}},'$defs':{'n':{'anyOf':[{'type':'integer'},{'type':'array','items':{'$ref':'#/$defs/n'}}]}}}";

	@Test
	void requirementOfBareBranchesIsShownAndEnforced() {
		assertThat(correction("{'type':'object','anyOf':[{'required':['id']},{'required':['email']}]}", "{}",
				"{'email':'a@b'}"))
			.endsWith(text("top level: needs 'id', or 'email'"));
		assertThat(sent(SENT_SCHEMA + "/anyOf")).isEqualTo(
				json("[{'required':['id'],'properties':{'id':{}}},{'required':['email'],'properties':{'email':{}}}]"));
	}

	@Test
	void definitionInsideAPropertyIsShownAndEnforced() {
		assertThat(correction(
				"{'type':'object','properties':{'p':{'type':'object','properties':{'a':{'$ref':'#/$defs/A'}},'$defs':{'A':{'type':'object','properties':{'city':{'type':'string'}}}}}}}",
				"{'p':{'a':'Oslo'}}", "{'p':{'a':{'city':'Oslo'}}}"))
			.endsWith(text("/p/a: must be an object (got 'Oslo')"));
		assertThat(sent(SENT_SCHEMA + "/properties/p/properties/a")).isEqualTo(json("{'$ref':'#/$defs/A'}"));
		assertThat(sent(SENT_SCHEMA + "/$defs/A"))
			.isEqualTo(json("{'type':'object','properties':{'city':{'type':'string'}}}"));
	}

	@Test
	void percentSignInAReferenceMeansTheSameToGeminiAndTheCheck() {
		assertThat(correction(
				"{'type':'object','properties':{'a':{'$ref':'#/$defs/100%'}},'$defs':{'100%':{'maximum':100}}}",
				"{'a':101}", "{'a':100}"))
			.endsWith("/a: must be at most 100 (got 101)");
		assertThat(sent(SENT_SCHEMA + "/properties/a")).isEqualTo(json("{'$ref':'#/$defs/100%25'}"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "'oneOf':[{'type':'string','format':'date'},{'type':'string','format':'date-time'}]",
			"'oneOf':[{'$ref':'#/$defs/day'},{'type':'string','pattern':'^2'}]",
			"'type':'string','not':{'format':'email'}",
			"'type':'string','if':{'format':'email'},'then':{'pattern':'@'}" })
	void formatThatIsNotCheckedRulesNoValueOut(String keywords) {
		String schema = "{'type':'object','properties':{'a':{" + keywords
				+ "}},'$defs':{'day':{'type':'string','format':'date'}}}";
		assertThat(correction(schema, "{'a':[]}", "{'a':'2030-01-31T09:30:00Z'}")).contains("/a: must be a string");
		assertThat(sent(SENT_SCHEMA)).isEqualTo(json(schema));
	}

	@Test
	void nullableThatIsNoBooleanIsNeitherSentNorHonoured() {
		assertThat(
				correction("{'type':'object','properties':{'a':{'type':'string','nullable':'yes'}},'required':['a']}",
						"{'a':null}", "{'a':'x'}"))
			.endsWith("/a: must be a string (got null)");
		assertThat(sent(SENT_SCHEMA + "/properties/a")).isEqualTo(json("{'type':'string'}"));
	}

	@ParameterizedTest
	@CsvSource(delimiter = ';', textBlock = """
			.*\\\\.csv$    ; 700    ; .exe ; .csv
			^([a-z]|-| )*$ ; 3000   ; !    ; ''
			^([a-z]|-| )*$ ; 200000 ; !    ; ''
			^(.*a){20}$    ; 60     ; !    ; ''
			""")
	void longTextGetsATrueVerdict(String pattern, int letters, String badEnd, String goodEnd) {
		String call = "{'s':'" + "a".repeat(letters) + "%s'}";
		assertThat(correction("{'type':'object','properties':{'s':{'pattern':'" + pattern + "'}}}",
				call.formatted(badEnd), call.formatted(goodEnd)))
			.contains(text("/s: must match the pattern '" + pattern + "'"));
	}

	@ParameterizedTest
	@ValueSource(strings = { "{'pattern':'%s'}", "{'not':{'not':{'pattern':'%s'}}}" })
	void textThatExhaustsALookaroundIsHeldBackAndItsNeighboursAreStillChecked(String rule) {
		String schema = "{'type':'object','additionalProperties':" + rule.formatted("^(?=a)(ab|(.*a){20})$") + "}";
		assertThat(correction(schema, "{'s':'" + "a".repeat(60) + "!','t':'b'}", "{'s':'ab'}"))
			.contains("/s: is too long to check against the pattern", "; /t: ");
	}

	@Test
	void nameThatExhaustsAPatternIsHeldBack() {
		assertThat(correction("{'type':'object','patternProperties':{'^(?=a)(.*a){20}$':false}}",
				"{'" + "a".repeat(60) + "!':1}", "{'b':1}"))
			.endsWith("top level: is too long to check");
	}

	@Test
	void valueInsideFourHundredArraysIsHeldBack() {
		assertThat(correction(NESTED, inArrays(400, "'bad'"), inArrays(150, "1")))
			.endsWith("top level: is too deep to check");
	}

	@Test
	void faultWithinTheDepthLimitIsNamed() {
		assertThat(correction(NESTED, inArrays(100, "'bad'"), inArrays(100, "1")))
			.endsWith(text("/0: must be an integer or an array (got 'bad')"));
	}

	@Test
	void badValueOfALargeUnionIsHeldBackOnceMendingHasUsedItsBudget() {
		String branches = IntStream.range(0, 1000)
			.mapToObj((i) -> "{'properties':{'k':{'const':" + i + "}}}")
			.collect(Collectors.joining(","));
		String call = "{'list':[" + "{'k':%1$s},".repeat(499) + "{'k':%1$s}]}";
		assertThat(correction("{'type':'object','properties':{'list':{'items':{'anyOf':[" + branches + "]}}}}",
				call.formatted("'x'"), call.formatted("999")))
			.endsWith("top level: does not fit the schema, and is too long to check");
	}

	@Test
	void answerThatCannotBeCheckedIsAskedForAgain() {
		this.gemini.enqueue(Reply.text(text(inArrays(400, "'bad'"))), Reply.text(text("{'n':[1]}")));
		assertThat(ask().options(GoogleGenAiChatOptions.builder().model(GEMINI_3).outputSchema(text(NESTED)))
			.call()
			.content()).isEqualTo(text("{'n':[1]}"));
		assertThat(sent("/contents/2/parts/0/text").asString()).contains("top level: is too deep to check");
	}

	private static String inArrays(int depth, String value) {
		return "{'n':" + "[".repeat(depth) + value + "]".repeat(depth) + "}";
	}

	// What the model is told about the bad call, the same in a call and in a stream.
	private String correction(String schema, String bad, String good) {
		Set<String> told = new HashSet<>();
		for (boolean stream : List.of(false, true)) {
			RecordingTool tool = RecordingTool.of("run", text(schema));
			this.gemini.enqueue(Reply.call("run", text(bad)), Reply.call("run", text(good)), Reply.text("Done"));
			ChatClient.ChatClientRequestSpec request = ask().tools(tool);
			assertThat(stream ? request.stream().content().blockLast() : request.call().content()).isEqualTo("Done");
			assertThat(tool.inputs()).containsExactly(text(good));
			told.add(sent(this.gemini.requests().size() - 2, "/contents/2/parts/0/functionResponse/response/error")
				.asString());
		}
		assertThat(told).hasSize(1);
		return told.iterator().next();
	}

}
