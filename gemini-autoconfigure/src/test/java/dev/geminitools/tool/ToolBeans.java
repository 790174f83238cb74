package dev.geminitools.tool;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.binding.JavaValues;

/**
 * Sets up a context of tool beans for a test.
 */
final class ToolBeans {

	private ToolBeans() {
	}

	static GeminiToolCallbackResolver resolver(Consumer<GenericApplicationContext> beans, String... include) {
		AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
		context.registerBean(GeminiToolCallbackResolver.class,
				() -> new GeminiToolCallbackResolver(context.getBeanFactory(), List.of(include)));
		beans.accept(context);
		context.refresh();
		return context.getBean(GeminiToolCallbackResolver.class);
	}

	static GeminiToolCallbackResolver resolver(Class<?> bean, String... include) {
		return resolver((context) -> context.registerBean("tools", bean), include);
	}

	static List<String> names(ToolCallback... tools) {
		return names(List.of(tools));
	}

	static List<String> names(List<ToolCallback> tools) {
		return tools.stream().map((tool) -> tool.getToolDefinition().name()).toList();
	}

	static boolean allows(String schema, String value) {
		return allowedBy(schema).test(JavaValues.parse(value));
	}

	static Predicate<JsonNode> allowedBy(String schema) {
		SchemaRegistryConfig config = SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build();
		Schema compiled = SchemaRegistry
			.withDefaultDialect(SpecificationVersion.DRAFT_2020_12, (registry) -> registry.schemaRegistryConfig(config))
			.getSchema(JavaValues.parse(schema));
		return (value) -> compiled.validate(value).isEmpty();
	}

}
