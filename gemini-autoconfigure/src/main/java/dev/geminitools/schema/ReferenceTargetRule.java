package dev.geminitools.schema;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import dev.geminitools.internal.schema.Keywords;
import dev.geminitools.internal.schema.Pointers;
import dev.geminitools.internal.schema.SchemaGraph;
import dev.geminitools.internal.schema.SchemaNode;

/**
 * Leaves only the references that Gemini resolves: to the root, to an anchor and to a
 * definition of the root. Any other target moves into {@code $defs}.
 */
final class ReferenceTargetRule {

	private static final String NAME = "reference-target";

	void apply(SchemaGraph graph) {
		List<SchemaNode> references = graph.nodes().stream().filter((node) -> node.target() != null).toList();
		List<SchemaNode> unresolvable = references.stream()
			.filter((node) -> !isResolvable(graph.root(), node))
			.toList();
		if (references.stream().anyMatch(SchemaNode::isEmbedded)
				|| unresolvable.stream().anyMatch((node) -> targetOf(node).isEmbedded())) {
			removeNestedIdentifiers(graph);
		}
		Map<String, Integer> suffixes = new HashMap<>();
		for (SchemaNode node : unresolvable) {
			SchemaNode target = targetOf(node);
			if (target != graph.root() && !isDefinition(graph.root(), target)) {
				move(graph, target, unusedName(graph.root(), target, suffixes));
			}
			String written = node.get("$ref").toString();
			node.set("$ref", referenceTo(target));
			graph.report(NAME, node, "Rewrote the reference " + written + " as " + node.get("$ref"));
		}
	}

	private boolean isResolvable(SchemaNode root, SchemaNode node) {
		String reference = node.get("$ref").asString();
		SchemaNode target = targetOf(node);
		if (!reference.startsWith("#")) {
			return false;
		}
		String fragment = reference.substring(1);
		List<String> path = Pointers.segments(Pointers.decode(fragment));
		if (path == null) {
			return fragment.equals(target.get("$anchor").asString("")) && !target.isEmbedded() && topOf(target) == root;
		}
		return path.isEmpty() ? target == root
				: (isDefinition(root, target) && path.equals(List.of(target.keyword(), target.key())));
	}

	// Below an $id, "#" means something other than the root.
	private void removeNestedIdentifiers(SchemaGraph graph) {
		for (SchemaNode node : graph.nodes()) {
			if (node.isEmbedded()) {
				node.setEmbedded(false);
				List<String> removed = node.removeIf(graph.dialect()::identifies);
				if (!removed.isEmpty()) {
					graph.report(NAME, node,
							"Removed " + SchemaGraph.quote(removed) + ": references now start at the root");
				}
			}
		}
	}

	private void move(SchemaGraph graph, SchemaNode target, String name) {
		SchemaNode parent = target.parent();
		SchemaNode standIn = SchemaNode.empty(target.location());
		if (parent != null && !Keywords.DEFINITIONS.contains(target.keyword())) {
			parent.putChild(target.keyword(), target.key(), standIn);
		}
		else if (parent != null) {
			target.detach();
			if (parent.children(target.keyword()).isEmpty()) {
				parent.remove(target.keyword());
			}
		}
		graph.root().putChild("$defs", name, target);
		standIn.set("$ref", referenceTo(target));
		standIn.setTarget(target);
		graph.report(NAME, target, "Moved to " + referenceTo(target) + ", where references can reach it");
	}

	private String unusedName(SchemaNode root, SchemaNode target, Map<String, Integer> suffixes) {
		String segment = target.location().segment();
		String stem = segment.substring(0, Math.min(segment.length(), 40)).replaceAll("[^A-Za-z0-9_-]", "_");
		stem = stem.isEmpty() ? "root" : stem;
		String name = stem;
		while (root.children("$defs").containsKey(name)) {
			name = stem + "_" + (suffixes.merge(stem, 1, Integer::sum) + 1);
		}
		return name;
	}

	private String referenceTo(SchemaNode target) {
		return (target.parent() != null) ? "#/" + target.keyword() + "/" + Pointers.encode(target.key()) : "#";
	}

	private boolean isDefinition(SchemaNode root, SchemaNode node) {
		return node.parent() == root && Keywords.DEFINITIONS.contains(node.keyword());
	}

	private SchemaNode topOf(SchemaNode node) {
		SchemaNode parent = node.parent();
		return (parent != null) ? topOf(parent) : node;
	}

	private SchemaNode targetOf(SchemaNode node) {
		return Objects.requireNonNull(node.target());
	}

}
