package dev.geminitools.internal.validation;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Makes the properties optional through which an object requires itself. No value fits
 * such a schema, yet it is what {@code record Link(int id, Link next)} is described as.
 */
final class SchemaCheckEndlessLoops {

	private final SchemaCheckGraph graph;

	private final IdentityHashMap<JsonNode, List<JsonNode>> sources = new IdentityHashMap<>();

	SchemaCheckEndlessLoops(SchemaCheckGraph graph) {
		this.graph = graph;
	}

	// Kosaraju's algorithm, so that a property that only leads to a loop stays required.
	void open(BiConsumer<ObjectNode, String> onOpened) {
		Deque<JsonNode> lastFinishedFirst = walk();
		Set<JsonNode> unassigned = SchemaCheckGraph.identitySet();
		unassigned.addAll(lastFinishedFirst);
		for (JsonNode first : lastFinishedFirst) {
			if (unassigned.remove(first)) {
				List<JsonNode> members = SchemaCheckGraph.reach(List.of(first),
						(schema) -> this.sources.getOrDefault(schema, List.of())
							.stream()
							.filter(unassigned::remove)
							.toList());
				Set<JsonNode> loop = SchemaCheckGraph.identitySet();
				loop.addAll(members);
				members.forEach((schema) -> open((ObjectNode) schema, loop, onOpened));
			}
		}
	}

	private static void open(ObjectNode schema, Set<JsonNode> loop, BiConsumer<ObjectNode, String> onOpened) {
		// A new list, because the old one belongs to the original schema.
		ArrayNode kept = schema.arrayNode();
		for (JsonNode name : schema.path("required")) {
			if (loop.contains(schema.path("properties").path(name.stringValue()))) {
				onOpened.accept(schema, name.stringValue());
			}
			else {
				kept.add(name);
			}
		}
		if (kept.size() < schema.path("required").size()) {
			schema.set("required", kept);
		}
	}

	// Without recursion, since a chain of references can be very long.
	private Deque<JsonNode> walk() {
		Deque<JsonNode> finished = new ArrayDeque<>();
		Set<JsonNode> seen = SchemaCheckGraph.identitySet();
		Deque<JsonNode> path = new ArrayDeque<>();
		Deque<Iterator<? extends JsonNode>> pending = new ArrayDeque<>();
		pending.push(this.graph.definitions().iterator());
		while (!path.isEmpty() || pending.element().hasNext()) {
			if (!pending.element().hasNext()) {
				pending.pop();
				finished.push(path.pop());
				continue;
			}
			JsonNode schema = pending.element().next();
			if (seen.add(schema)) {
				List<JsonNode> demanded = demandedBy(schema);
				demanded
					.forEach((target) -> this.sources.computeIfAbsent(target, (key) -> new ArrayList<>()).add(schema));
				path.push(schema);
				pending.push(demanded.iterator());
			}
		}
		return finished;
	}

	// The schemas that every valid value, or a part that it must have, has to fit too.
	private List<JsonNode> demandedBy(JsonNode schema) {
		List<JsonNode> found = new ArrayList<>(schema.path("allOf").values());
		schema.path(SchemaCheckGraph.REFERENCES)
			.forEach((index) -> found.add(this.graph.definitions().get(index.intValue())));
		JsonNode types = schema.path("type");
		if (types.size() == 1 && types.get(0).stringValue().equals("object")) {
			schema.path("required")
				.forEach((name) -> schema.path("properties").optional(name.stringValue()).ifPresent(found::add));
		}
		return found;
	}

}
