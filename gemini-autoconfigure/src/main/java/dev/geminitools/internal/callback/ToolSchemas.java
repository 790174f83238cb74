package dev.geminitools.internal.callback;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.util.json.schema.JsonSchemaGenerator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.binding.JavaValues;

/**
 * Gives a tool's input schema as its author meant it. Spring AI generates the schema of
 * each parameter of a {@code @Tool} method on its own and then nests it in an object, so
 * a recursive parameter's {@code "$ref": "#"} comes to point at that object.
 */
public final class ToolSchemas {

	private static final String DEFINITIONS = "#/$defs/";

	private ToolSchemas() {
	}

	public static String inputSchema(ToolCallback callback) {
		String text = callback.getToolDefinition().inputSchema();
		Method method = text.contains("\"#\"") ? MethodCallbacks.method(callback) : null;
		// A method's callback may also have been built with a hand-written schema.
		if (method == null || !text.equals(JsonSchemaGenerator.generateForMethodInput(method))) {
			return text;
		}
		ObjectNode schema = (ObjectNode) JavaValues.parse(text);
		Set<String> visited = new HashSet<>();
		for (Parameter parameter : method.getParameters()) {
			List<ObjectNode> selfReferences = new ArrayList<>();
			collect(schema.path("properties").path(parameter.getName()), schema, visited, selfReferences);
			if (!selfReferences.isEmpty()) {
				String reference = moveToDefinitions(parameter, schema);
				visited.add(reference);
				selfReferences.forEach((node) -> node.put("$ref", reference));
			}
		}
		return schema.toString();
	}

	// A definition that several parameters reach was generated for the first of them.
	private static void collect(JsonNode node, ObjectNode root, Set<String> visited, List<ObjectNode> found) {
		JsonNode reference = node.path("$ref");
		if (reference.isString() && "#".equals(reference.asString())) {
			found.add((ObjectNode) node);
		}
		else if (reference.isString() && reference.asString().startsWith(DEFINITIONS)
				&& visited.add(reference.asString())) {
			collect(root.at(reference.asString().substring(1)), root, visited, found);
		}
		node.forEach((child) -> collect(child, root, visited, found));
	}

	private static String moveToDefinitions(Parameter parameter, ObjectNode schema) {
		ObjectNode definitions = schema.withObjectProperty("$defs");
		String typeName = parameter.getType().getSimpleName().replaceAll("\\W", "_");
		String name = typeName;
		for (int suffix = 2; definitions.has(name); suffix++) {
			name = typeName + "_" + suffix;
		}
		ObjectNode properties = schema.withObjectProperty("properties");
		ObjectNode definition = properties.withObjectProperty(parameter.getName());
		definitions.set(name, definition);
		ObjectNode property = properties.putObject(parameter.getName()).put("$ref", DEFINITIONS + name);
		if (definition.has("description")) {
			property.set("description", definition.remove("description"));
		}
		return DEFINITIONS + name;
	}

}
