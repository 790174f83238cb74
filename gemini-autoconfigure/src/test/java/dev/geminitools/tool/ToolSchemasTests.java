package dev.geminitools.tool;

import java.util.List;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.springframework.ai.converter.BeanOutputConverter;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.core.ParameterizedTypeReference;

import dev.geminitools.internal.binding.JavaValues;
import dev.geminitools.internal.callback.MethodCallbacks;
import dev.geminitools.internal.callback.ToolSchemas;
import dev.geminitools.tool.ToolTypes.Node;

import static org.assertj.core.api.Assertions.assertThat;

class ToolSchemasTests {

	private static final String TREE = "{\"name\":\"a\",\"children\":[{\"name\":\"b\",\"children\":[]}]}";

	private final ToolCallback method = ToolCallbacks.from(new Tools())[0];

	@Test
	void eachRecursiveParameterRefersToItsOwnType() {
		String team = "{\"lead\":{\"teams\":[{\"lead\":{\"teams\":[]}}]}}";
		String arguments = "{\"tree\":%s,\"other\":%s,\"team\":%s,\"teams\":[%s]}";
		String valid = arguments.formatted(TREE, TREE, team, team);
		String schema = ToolSchemas.inputSchema(this.method);
		assertThat(ToolBeans.allows(this.method.getToolDefinition().inputSchema(), valid)).isFalse();
		assertThat(ToolBeans.allows(schema, valid)).as(schema).isTrue();
		assertThat(ToolBeans.allows(schema,
				arguments.formatted(TREE, TREE, "{\"lead\":{\"teams\":[" + TREE + "]}}", team)))
			.isFalse();
		assertThat(JavaValues.parse(schema).at("/properties/tree/description").asString()).isEqualTo("The tree");
	}

	@Test
	void handWrittenSchemaOfAMethodIsUntouched() {
		String schema = "{ \"properties\": { \"tree\": { \"$ref\": \"#\" } } }";
		ToolCallback callback = MethodToolCallback.builder()
			.toolDefinition(ToolDefinition.builder().name("plan").inputSchema(schema).build())
			.toolMethod(MethodCallbacks.method(this.method))
			.toolObject(new Tools())
			.build();
		assertThat(ToolSchemas.inputSchema(callback)).isSameAs(schema);
	}

	@Test
	void recursiveFunctionInputAndOutputTypeNeedNoCorrection() {
		ToolCallback function = FunctionToolCallback.builder("name", Node::name).inputType(Node.class).build();
		String schema = function.getToolDefinition().inputSchema();
		assertThat(ToolSchemas.inputSchema(function)).isSameAs(schema).contains("\"#\"");
		assertThat(ToolBeans.allows(schema, TREE)).isTrue();
		assertThat(ToolBeans.allows(new BeanOutputConverter<>(Node.class).getJsonSchema(), TREE)).isTrue();
		BeanOutputConverter<List<Node>> list = new BeanOutputConverter<>(new ParameterizedTypeReference<>() {
		});
		assertThat(ToolBeans.allows(list.getJsonSchema(), "[" + TREE + "]")).isTrue();
	}

	record Team(Person lead, @Nullable Person deputy) {
	}

	record Person(List<Team> teams) {
	}

	static class Tools {

		@Tool
		String plan(@ToolParam(description = "The tree") Node tree, Node other, Team team, List<Team> teams) {
			return "planned";
		}

	}

}
