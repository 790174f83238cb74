package dev.geminitools.schema;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

import org.jspecify.annotations.Nullable;

/**
 * Cuts the reference loops that Gemini refuses: those that pass through neither an
 * optional property nor the items of a plain array that may be empty.
 */
final class ReferenceLoopRule implements GeminiRule {

	@Override
	public void apply(SchemaGraph graph) {
		List<SchemaNode> nodes = graph.nodes();
		Set<SchemaNode> targets = new LinkedHashSet<>(List.of(graph.root()));
		nodes.stream().map(SchemaNode::target).filter(Objects::nonNull).forEach(targets::add);
		LoopCutter cutter = new LoopCutter(targets);
		Map<SchemaNode, Set<String>> required = new HashMap<>();
		for (SchemaNode node : nodes) {
			SchemaNode target = node.target();
			if (target != null) {
				SchemaNode owner = targets.contains(node) ? node : enclosingTarget(node, targets, required);
				if (owner != null) {
					cutter.addReference(owner, node, target);
				}
			}
			SchemaNode outer = targets.contains(node) ? enclosingTarget(node, targets, required) : null;
			if (outer != null) {
				cutter.addNesting(outer, node);
			}
		}
		for (SchemaNode node : cutter.referencesToCut()) {
			graph.drop("reference-loop", node, "$ref",
					node.get("$ref") + " closes a loop without an optional property or an array that may be empty");
		}
	}

	// The nearest target above the node, unless there is a way out between the two.
	private @Nullable SchemaNode enclosingTarget(SchemaNode node, Set<SchemaNode> targets,
			Map<SchemaNode, Set<String>> required) {
		SchemaNode parent = node.parent();
		if (parent == null) {
			return null;
		}
		boolean exit = switch (node.keyword()) {
			case "$defs", "definitions" -> true;
			case "properties" -> !required.computeIfAbsent(parent, SchemaNode::requiredNames).contains(node.key());
			case "items" -> parent.get("type").asString("").equals("array")
					&& (!parent.has("minItems") || parent.get("minItems").decimalValue().signum() == 0);
			default -> false;
		};
		if (exit) {
			return null;
		}
		return targets.contains(parent) ? parent : enclosingTarget(parent, targets, required);
	}

}
