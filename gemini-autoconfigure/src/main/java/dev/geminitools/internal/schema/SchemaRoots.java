package dev.geminitools.internal.schema;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Tells whether a schema describes an object, as a function's arguments must be, and
 * wraps one that does not.
 */
public final class SchemaRoots {

	private SchemaRoots() {
	}

	// Also true for a root that states no type, and for one that allows an object or
	// null.
	public static boolean describesObject(JsonNode schema) {
		if ("object".equals(schema.path("type").stringValue(null))) {
			return true;
		}
		Set<String> types = new HashSet<>();
		Set<SchemaNode> seen = new HashSet<>();
		Deque<SchemaNode> pending = new ArrayDeque<>(List.of(new SchemaLinker(schema).root()));
		while (!pending.isEmpty()) {
			SchemaNode node = pending.pop();
			if (!seen.add(node)) {
				continue;
			}
			List<String> stated = statedTypes(node);
			types.addAll(stated);
			if (stated.isEmpty()) {
				Stream.of("anyOf", "oneOf", "allOf").forEach((union) -> pending.addAll(node.children(union).values()));
				Stream.ofNullable(node.target()).forEach(pending::add);
			}
		}
		return types.isEmpty() || (types.contains("object") && Set.of("object", "null").containsAll(types));
	}

	private static List<String> statedTypes(SchemaNode node) {
		List<String> types = Keywords.typeNames(node.get("type"));
		if (!types.isEmpty()) {
			return types;
		}
		if (node.has("const") || node.get("enum").isArray()) {
			Stream<JsonNode> values = node.has("const") ? Stream.of(node.get("const")) : node.get("enum").valueStream();
			return values.map((value) -> value.getNodeType().name().toLowerCase(Locale.ROOT)).toList();
		}
		boolean array = !node.has("properties") && (node.has("items") || node.has("prefixItems"));
		return array ? List.of("array") : List.of();
	}

	// Puts the schema beneath a property of a new root. That root takes over the base URI
	// and the definitions, so only pointers to the rest of the old root have to change.
	public static String wrap(String json, String property) {
		JsonNode schema = SchemaText.parse(json);
		SchemaLinker linker = new SchemaLinker(schema);
		String prefix = "/properties/" + Pointers.encode(property);
		for (SchemaNode node : linker.nodes()) {
			if (node.source() instanceof ObjectNode source) {
				for (String keyword : List.of("$ref", "$dynamicRef", "$recursiveRef")) {
					String reference = source.path(keyword).stringValue(null);
					if (reference != null && linker.isRelativeToRoot(node, reference)) {
						repoint(source, keyword, reference, prefix);
					}
				}
			}
		}
		ObjectNode wrapper = JsonNodeFactory.instance.objectNode();
		move("$schema", schema, wrapper);
		String id = Dialect.declaredBy(wrapper.path("$schema")).idKeyword();
		if (!schema.path(id).stringValue("").startsWith("#")) {
			move(id, schema, wrapper);
		}
		wrapper.put("type", "object").putObject("properties").set(property, schema);
		wrapper.putArray("required").add(property);
		Keywords.DEFINITIONS.forEach((keyword) -> move(keyword, schema, wrapper));
		return SchemaText.write(wrapper);
	}

	private static void repoint(ObjectNode source, String keyword, String reference, String prefix) {
		String fragment = Pointers.fragment(reference);
		List<String> path = Pointers.segments(Objects.requireNonNullElse(Pointers.decode(fragment), fragment));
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
