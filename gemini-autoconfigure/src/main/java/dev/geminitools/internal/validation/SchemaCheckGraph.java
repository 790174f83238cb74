package dev.geminitools.internal.validation;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A schema reduced to well-formed 2020-12 keywords, in which every subschema is an object
 * and references are indexes, so that the validator has nothing to load.
 *
 * @param definitions the root, then the target of each reference
 */
record SchemaCheckGraph(List<ObjectNode> definitions) {

	/** Lists the indexes of the definitions that a schema refers to. */
	static final String REFERENCES = "references";

	/** Stands for the schema {@code false}. */
	static final String NEVER = "never";

	/** Marks the union that stands for OpenAPI's {@code nullable}. */
	static final String NULLABLE = "nullable";

	// The subschemas that describe the same value as the schema itself.
	List<JsonNode> describing(JsonNode schema) {
		List<JsonNode> found = subschemas(schema, List.of("if", "then", "else"),
				List.of("allOf", "anyOf", "oneOf", "dependentSchemas"));
		schema.path(REFERENCES).forEach((index) -> found.add(this.definitions.get(index.intValue())));
		return found;
	}

	// The subschemas that are evaluated on the same value.
	List<JsonNode> inPlace(JsonNode schema) {
		List<JsonNode> found = describing(schema);
		schema.optional("not").ifPresent(found::add);
		return found;
	}

	List<JsonNode> children(JsonNode schema) {
		List<JsonNode> found = inPlace(schema);
		found.addAll(
				subschemas(
						schema, List.of("additionalProperties", "contains", "items", "propertyNames",
								"unevaluatedItems", "unevaluatedProperties"),
						List.of("patternProperties", "prefixItems", "properties")));
		return found;
	}

	private static List<JsonNode> subschemas(JsonNode schema, List<String> single, List<String> several) {
		List<JsonNode> found = new ArrayList<>();
		single.forEach((keyword) -> schema.optional(keyword).ifPresent(found::add));
		several.forEach((keyword) -> found.addAll(schema.path(keyword).values()));
		return found;
	}

	// The given schemas and all that the edges lead to, each once.
	static List<JsonNode> reach(Collection<? extends JsonNode> start, Function<JsonNode, List<JsonNode>> edges) {
		Set<JsonNode> seen = identitySet();
		List<JsonNode> found = new ArrayList<>();
		Deque<JsonNode> pending = new ArrayDeque<>(start);
		while (!pending.isEmpty()) {
			JsonNode schema = pending.remove();
			if (seen.add(schema)) {
				found.add(schema);
				pending.addAll(edges.apply(schema));
			}
		}
		return found;
	}

	static <T> Set<T> identitySet() {
		return Collections.newSetFromMap(new IdentityHashMap<>());
	}

}
