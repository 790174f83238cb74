package dev.geminitools.internal.validation;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keeps the loss of a rule from rejecting a valid value. A schema that lost one accepts
 * more, which would make a {@code not} around it accept less, a {@code oneOf} match twice
 * and an {@code if} take the wrong side.
 */
final class SchemaCheckLoosening {

	private final List<JsonNode> marked = new ArrayList<>();

	void mark(ObjectNode schema) {
		this.marked.add(schema);
	}

	// Remove each reference that returns to a schema without descending into the value.
	void cutLoops(SchemaCheckGraph graph, IntConsumer onCut) {
		Set<JsonNode> seen = SchemaCheckGraph.identitySet();
		Set<JsonNode> open = SchemaCheckGraph.identitySet();
		Deque<Visit> visits = new ArrayDeque<>();
		visits.push(new Visit(JsonNodeFactory.instance.objectNode(), graph.definitions().iterator()));
		while (!visits.isEmpty()) {
			if (!visits.element().children().hasNext()) {
				open.remove(visits.pop().schema());
				continue;
			}
			JsonNode schema = visits.element().children().next();
			if (seen.add(schema)) {
				open.add(schema);
				for (Iterator<JsonNode> indexes = schema.path(SchemaCheckGraph.REFERENCES).iterator(); indexes
					.hasNext();) {
					int index = indexes.next().intValue();
					if (open.contains(graph.definitions().get(index))) {
						indexes.remove();
						this.marked.add(schema);
						onCut.accept(index);
					}
				}
				visits.push(new Visit(schema, graph.inPlace(schema).iterator()));
			}
		}
	}

	// Weaken each keyword that relies on the exact verdict of a loosened schema.
	void spread(SchemaCheckGraph graph) {
		if (this.marked.isEmpty()) {
			return;
		}
		IdentityHashMap<JsonNode, List<JsonNode>> parents = new IdentityHashMap<>();
		for (JsonNode schema : SchemaCheckGraph.reach(graph.definitions(), graph::children)) {
			graph.children(schema)
				.forEach((child) -> parents.computeIfAbsent(child, (key) -> new ArrayList<>()).add(schema));
		}
		Set<JsonNode> loose = SchemaCheckGraph.identitySet();
		loose.addAll(SchemaCheckGraph.reach(this.marked, (schema) -> parents.getOrDefault(schema, List.of())));
		loose.forEach((schema) -> weaken((ObjectNode) schema, loose));
	}

	private static void weaken(ObjectNode schema, Set<JsonNode> loose) {
		schema.remove(List.of("unevaluatedItems", "unevaluatedProperties"));
		if (loose.contains(schema.path("not"))) {
			schema.remove("not");
		}
		if (loose.contains(schema.path("contains"))) {
			schema.remove("maxContains");
		}
		if (schema.path("oneOf").valueStream().anyMatch(loose::contains)) {
			schema.withArrayProperty("allOf").addObject().set("anyOf", schema.remove("oneOf"));
		}
		if (loose.contains(schema.path("if"))) {
			ObjectNode either = schema.withArrayProperty("allOf").addObject();
			ObjectNode matched = either.putArray("anyOf").addObject();
			matched.putArray("allOf").add(schema.remove("if")).add(schema.withObjectProperty("then"));
			either.withArrayProperty("anyOf").add(schema.withObjectProperty("else"));
			schema.remove(List.of("then", "else"));
		}
	}

	private record Visit(JsonNode schema, Iterator<? extends JsonNode> children) {
	}

}
