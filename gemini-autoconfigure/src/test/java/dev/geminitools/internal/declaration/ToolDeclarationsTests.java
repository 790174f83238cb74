package dev.geminitools.internal.declaration;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.junit.jupiter.api.Test;

import dev.geminitools.internal.support.Json;
import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.support.SharedData;

import static org.assertj.core.api.Assertions.assertThat;

class ToolDeclarationsTests {

	private final ToolDeclarations declarations = new ToolDeclarations(new GeminiSchemaPostProcessor());

	@Test
	void hundredsOfOrdinaryToolsStayCachedWithTheirChecks() {
		assertStayCached(tools(512, 15));
	}

	@Test
	void allRealToolsStayCachedWithTheirChecks() {
		assertStayCached(SharedData.corpus()
			.stream()
			.map((tool) -> RecordingTool.of(tool.name(), tool.schema().toString()))
			.toList());
	}

	@Test
	void compiledChecksCountTowardsTheBound() {
		List<RecordingTool> tools = tools(400, 60);
		List<ToolDeclaration> declared = tools.stream().map(this.declarations::declare).toList();
		assertThat(tools.stream().map(this.declarations::declare)).containsExactlyElementsOf(declared);
		tools.forEach((tool) -> this.declarations.declare(tool).check(Json.object()));
		assertThat(this.declarations.declare(tools.get(0))).isNotSameAs(declared.get(0));
	}

	private void assertStayCached(List<RecordingTool> tools) {
		List<ToolDeclaration> declared = tools.stream().map(this.declarations::declare).toList();
		declared.forEach((declaration) -> declaration.check(Json.object()));
		assertThat(IntStream.range(0, tools.size())
			.filter((i) -> this.declarations.declare(tools.get(i)) != declared.get(i))
			.count()).as("evicted of %d bytes", declared.stream().mapToLong(ToolDeclaration::weight).sum()).isZero();
	}

	private static List<RecordingTool> tools(int count, int properties) {
		String schema = IntStream.range(0, properties)
			.mapToObj((i) -> "\"p" + i
					+ "\":{\"type\":\"string\",\"maxLength\":99,\"description\":\"One of the fields of the record\"}")
			.collect(Collectors.joining(",", "{\"type\":\"object\",\"properties\":{", "}}"));
		return IntStream.range(0, count).mapToObj((i) -> RecordingTool.of("tool" + i, schema)).toList();
	}

}
