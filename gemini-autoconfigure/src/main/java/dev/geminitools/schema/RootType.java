package dev.geminitools.schema;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

import tools.jackson.databind.JsonNode;

/**
 * Tells whether the values of a schema are objects.
 */
final class RootType {

	private RootType() {
	}

	static boolean isObject(SchemaNode root) {
		Set<String> types = new HashSet<>();
		Set<SchemaNode> seen = new HashSet<>();
		Deque<SchemaNode> pending = new ArrayDeque<>(List.of(root));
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

}
