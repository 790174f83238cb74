package dev.geminitools.schema;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Gemini refuses a {@code required} name that the same subschema does not declare. Where
 * the property belongs to a neighbour, as in
 * <code>oneOf: [{required: [a]}, {required: [b]}]</code>, it is declared here too. Any
 * other name is removed.
 */
final class RequiredRule implements GeminiRule {

	@Override
	public void apply(SchemaGraph graph) {
		List<SchemaNode> nodes = graph.nodes();
		if (nodes.stream().allMatch((node) -> undeclared(node).isEmpty())) {
			return;
		}
		for (List<SchemaNode> group : sameValueGroups(nodes)) {
			Set<String> known = new HashSet<>();
			group.forEach((node) -> known.addAll(node.children("properties").keySet()));
			Set<String> declared = new HashSet<>();
			group.forEach((node) -> declared.addAll(repair(graph, node, known)));
			for (SchemaNode node : group) {
				if (node.has("unevaluatedProperties") && !node.children("properties").keySet().containsAll(declared)) {
					graph.report("required-in-branch", node,
							"'unevaluatedProperties' may now pass over names that a branch declares",
							Loosening.ACCEPTS_MORE);
				}
			}
		}
	}

	private List<String> repair(SchemaGraph graph, SchemaNode node, Set<String> known) {
		boolean bareBranch = Keywords.IN_PLACE.contains(node.keyword()) && !node.has("properties");
		List<String> declared = new ArrayList<>();
		Set<String> removed = new LinkedHashSet<>();
		undeclared(node).forEach((name) -> ((bareBranch || known.contains(name)) ? declared : removed).add(name));
		if (!declared.isEmpty()) {
			declared.forEach((name) -> node.putChild("properties", name, SchemaNode.empty(node.location())));
			boolean exempted = node.has("additionalProperties") || node.has("unevaluatedProperties");
			graph.report("required-in-branch", node, "Declared the required " + SchemaGraph.quote(declared),
					exempted ? Loosening.ACCEPTS_MORE : Loosening.NONE);
		}
		if (!removed.isEmpty()) {
			List<JsonNode> kept = node.get("required")
				.valueStream()
				.filter((name) -> !removed.contains(name.asString()))
				.toList();
			node.set("required", JsonNodeFactory.instance.arrayNode().addAll(kept));
			if (kept.isEmpty()) {
				node.remove("required");
			}
			graph.report("undeclared-required", node,
					"Removed " + SchemaGraph.quote(removed) + " from 'required': no such property is declared",
					Loosening.ACCEPTS_MORE);
		}
		return declared;
	}

	private List<String> undeclared(SchemaNode node) {
		return node.get("required")
			.valueStream()
			.map(JsonNode::asString)
			.filter((name) -> !node.children("properties").containsKey(name))
			.toList();
	}

	// Nodes joined by branches and references, which can apply to one and the same value.
	private List<List<SchemaNode>> sameValueGroups(List<SchemaNode> nodes) {
		Map<SchemaNode, List<SchemaNode>> neighbours = new HashMap<>();
		for (SchemaNode node : nodes) {
			join(neighbours, node, node.target());
			join(neighbours, node, Keywords.IN_PLACE.contains(node.keyword()) ? node.parent() : null);
		}
		List<List<SchemaNode>> groups = new ArrayList<>();
		Set<SchemaNode> unseen = new HashSet<>(nodes);
		for (SchemaNode node : nodes) {
			if (unseen.remove(node)) {
				List<SchemaNode> group = new ArrayList<>(List.of(node));
				for (int i = 0; i < group.size(); i++) {
					neighbours.getOrDefault(group.get(i), List.of())
						.stream()
						.filter(unseen::remove)
						.forEach(group::add);
				}
				groups.add(group);
			}
		}
		return groups;
	}

	private void join(Map<SchemaNode, List<SchemaNode>> neighbours, SchemaNode one, @Nullable SchemaNode other) {
		if (other != null) {
			neighbours.computeIfAbsent(one, (node) -> new ArrayList<>()).add(other);
			neighbours.computeIfAbsent(other, (node) -> new ArrayList<>()).add(one);
		}
	}

}
