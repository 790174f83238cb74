package dev.geminitools.schema;

import java.util.List;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Puts a schema beneath a property of a new root. The new root takes over the base URI
 * and the definitions, so only pointers to the rest of the old root have to change.
 */
final class SchemaWrapper {

	private SchemaWrapper() {
	}

	static ObjectNode wrap(JsonNode schema, String property) {
		SchemaReader reader = new SchemaReader(schema);
		String prefix = "/properties/" + Pointers.encode(property);
		for (SchemaNode node : reader.nodes()) {
			if (node.source() instanceof ObjectNode source) {
				for (String keyword : List.of("$ref", "$dynamicRef", "$recursiveRef")) {
					String reference = source.path(keyword).stringValue(null);
					if (reference != null && reader.isRelativeToRoot(node, reference)) {
						repoint(source, keyword, reference, prefix);
					}
				}
			}
		}
		ObjectNode wrapper = JsonNodeFactory.instance.objectNode();
		move("$schema", schema, wrapper);
		String id = Dialect.of(wrapper).idKeyword();
		if (!schema.path(id).stringValue("").startsWith("#")) {
			move(id, schema, wrapper);
		}
		wrapper.put("type", "object").putObject("properties").set(property, schema);
		wrapper.putArray("required").add(property);
		Keywords.DEFINITIONS.forEach((keyword) -> move(keyword, schema, wrapper));
		return wrapper;
	}

	private static void repoint(ObjectNode source, String keyword, String reference, String prefix) {
		String fragment = Pointers.fragment(reference);
		List<String> path = Pointers.segments(Pointers.decode(fragment));
		if (path == null || (!path.isEmpty() && Keywords.DEFINITIONS.contains(path.get(0)))) {
			return;
		}
		// A recursive reference can only name the root, which is about to be the wrapper.
		boolean recursive = keyword.equals("$recursiveRef") && !source.has("$ref");
		if (recursive) {
			source.remove(keyword);
		}
		source.put(recursive ? "$ref" : keyword, Pointers.address(reference) + "#" + prefix + fragment);
	}

	private static void move(String keyword, JsonNode from, ObjectNode to) {
		if (from instanceof ObjectNode object && object.has(keyword)) {
			to.set(keyword, object.remove(keyword));
		}
	}

}
