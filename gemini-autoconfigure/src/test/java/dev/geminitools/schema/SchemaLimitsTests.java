package dev.geminitools.schema;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.junit.jupiter.api.Test;

import dev.geminitools.error.GeminiSchemaException;
import dev.geminitools.internal.schema.SchemaRoots;
import dev.geminitools.internal.schema.SchemaText;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

class SchemaLimitsTests {

	private final GeminiSchemaPostProcessor processor = new GeminiSchemaPostProcessor();

	@Test
	void sizeIsLimited() {
		assertThat(process("{}" + " ".repeat(1_999_998)).json()).isEqualTo("{}");
		assertRefused("{}" + " ".repeat(1_999_999), "has 2000001 characters, and the limit is 2000000");
	}

	@Test
	void nestingIsLimited() {
		assertThat(process("{'not':".repeat(255) + "{}" + "}".repeat(255)).json()).isEqualTo("{}");
		assertRefused("{'not':".repeat(256) + "{}" + "}".repeat(256),
				"nesting depth (257) exceeds the maximum allowed (256)");
	}

	@Test
	void numberOfSubschemasIsLimited() {
		assertRefused("{'anyOf':[" + "{},".repeat(200_000) + "{}]}", "more subschemas than the limit of 200000");
	}

	@Test
	void lengthOfTheReportIsLimited() {
		assertRefused("{'properties':{'" + "n".repeat(40_000) + "':{'anyOf':[" + "1,".repeat(1000) + "1]}}}",
				"limit of 32000000 characters");
	}

	@Test
	void hugeNumbersAreKeptShortOrRefused() {
		assertThat(process("{'minItems':1e999999999}").json()).isEqualTo("{\"minItems\":1E+999999999}");
		assertRefused("{'minimum':" + "9".repeat(1001) + "}", "exceeds the maximum allowed (1000)");
		assertRefused("{'minimum':1e99999999999}", "exponent");
	}

	@Test
	void depthMustBePositive() {
		assertThatIllegalArgumentException().isThrownBy(() -> new GeminiSchemaPostProcessor(0, List.of()))
			.withMessageContaining("at least 1");
	}

	@Test
	void longLoopIsCutOnceAndItsLooseningReachesTheStart() {
		String schema = definitions("'not':" + reference(0), 20_000, (i) -> reference((i + 1) % 20_000));
		assertThat(process(schema).repairs()).extracting(SchemaRepair::rule)
			.containsExactly("reference-loop", "above-loosened");
		assertThat(SchemaRoots.describesObject(SchemaText
			.parse(SchemaRepairsTests.json(schema.replace("'not':" + reference(0), "'$ref':'#/$defs/0'"))))).isTrue();
	}

	@Test
	void denseGraphLosesOneReferenceOfEachPair() {
		String all = IntStream.range(0, 100)
			.mapToObj(SchemaLimitsTests::reference)
			.collect(Collectors.joining(",", "{'anyOf':[", "]}"));
		String schema = definitions("'title':'T'", 100, (i) -> all);
		ProcessedSchema result = process(schema);
		assertThat(result.repairs()).hasSize(100 + 100 * 99 / 2);
		assertThat(result.json().length()).isLessThan(schema.length());
		assertThat(process(result.json()).repairs()).isEmpty();
	}

	@Test
	void loopsThroughNestedTargetsAreCutWhenTooManyToSearch() {
		String schema = definitions("'title':'T'", 300, (i) -> "{'anyOf':[{'$ref':'#/$defs/" + (i + 1) % 300
				+ "/items'}],'items':{'anyOf':[" + reference(i) + "," + reference((i * 7 + 3) % 300) + "]}}");
		try (StrictGemini gemini = new StrictGemini()) {
			assertThat(gemini.objectionToOutput(process(schema).json())).isEmpty();
		}
	}

	@Test
	void longListOfBooleanSchemasIsUnchanged() {
		assertThat(process("{'anyOf':[" + "true,".repeat(190_000) + "true]}").repairs()).isEmpty();
	}

	@Test
	void manyRepairsBeneathALongDialectNameAreMade() {
		String schema = "{'$schema':'" + "/draft".repeat(200_000) + "','anyOf':[" + "{'$ref':'#/x'},".repeat(50_000)
				+ "{}]}";
		assertThat(process(schema).repairs()).hasSize(50_000);
	}

	private static String definitions(String root, int count, IntFunction<String> definition) {
		return IntStream.range(0, count)
			.mapToObj((i) -> "'" + i + "':" + definition.apply(i))
			.collect(Collectors.joining(",", "{" + root + ",'$defs':{", "}}"));
	}

	private static String reference(int definition) {
		return "{'$ref':'#/$defs/" + definition + "'}";
	}

	private void assertRefused(String schema, String cause) {
		assertThatExceptionOfType(GeminiSchemaException.class).isThrownBy(() -> process(schema))
			.withMessageContaining(cause);
	}

	private ProcessedSchema process(String schema) {
		return this.processor.processOutputSchema(SchemaRepairsTests.json(schema));
	}

}
