package dev.geminitools.tool;

import java.util.List;
import java.util.Random;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.assertj.core.api.SoftAssertions;
import org.springframework.ai.tool.ToolCallback;

import dev.geminitools.internal.binding.JavaValues;

class JavaTypeSchemasPropertyTests {

	// A date pattern of one's own is described in words, which no validator enforces.
	private static final List<ToolCallback> TOOLS = ToolBeans.resolver(ToolTypes.class)
		.all()
		.stream()
		.filter((tool) -> !"birthday".equals(tool.getToolDefinition().name()))
		.toList();

	@Property(tries = 100, seed = "20261225")
	void whateverTheSchemaAllowsTheBinderAccepts(@ForAll long seed) {
		SoftAssertions.assertSoftly((softly) -> {
			for (ToolCallback tool : TOOLS) {
				String schema = tool.getToolDefinition().inputSchema();
				String arguments = new AllowedValues(JavaValues.parse(schema), new Random(seed)).next().toString();
				softly.assertThat(ToolBeans.allows(schema, arguments)).as("%s allows %s", schema, arguments).isTrue();
				softly.assertThatCode(() -> tool.call(arguments))
					.as("%s takes %s", tool, arguments)
					.doesNotThrowAnyException();
			}
		});
	}

}
