package dev.geminitools.internal.schema;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Keeps valid values valid above a loosened subschema. Some keywords refuse a value
 * because a subschema accepts it, so they are relaxed in turn, up the tree and back
 * through references.
 */
public final class AboveLoosened {

	private static final String NAME = "above-loosened";

	private static final String REASON = "it could refuse a valid value now that a part beneath is looser";

	private AboveLoosened() {
	}

	public static void relax(SchemaGraph graph) {
		Deque<SchemaNode> pending = new ArrayDeque<>();
		Map<SchemaNode, List<SchemaNode>> referrers = new HashMap<>();
		if (graph.nodes().stream().allMatch((node) -> node.loosening() == Loosening.NONE)) {
			return;
		}
		for (SchemaNode node : graph.nodes()) {
			if (node.dynamicTarget() != null) {
				// A dynamic reference's target is known only during validation, and may
				// be a loosened subschema.
				node.loosen(Loosening.EVALUATES_LESS);
			}
			if (node.loosening() != Loosening.NONE) {
				pending.add(node);
			}
			if (node.target() != null) {
				referrers.computeIfAbsent(node.target(), (target) -> new ArrayList<>()).add(node);
			}
		}
		while (!pending.isEmpty()) {
			SchemaNode node = pending.remove();
			if (node.loosening() == Loosening.EVALUATES_LESS) {
				Stream.of("unevaluatedProperties", "unevaluatedItems")
					.filter(node::has)
					.forEach((keyword) -> graph.drop(NAME, node, keyword, REASON));
			}
			for (SchemaNode referrer : referrers.getOrDefault(node, List.of())) {
				if (referrer.loosen(node.loosening())) {
					pending.add(referrer);
				}
			}
			SchemaNode parent = node.parent();
			if (parent != null && Keywords.constrains(node.keyword())) {
				Loosening before = parent.loosening();
				relax(graph, parent, node);
				if (parent.loosening() != before) {
					pending.add(parent);
				}
			}
		}
	}

	private static void relax(SchemaGraph graph, SchemaNode parent, SchemaNode child) {
		String keyword = child.keyword();
		boolean sameValue = Keywords.IN_PLACE.contains(keyword) && !keyword.equals("not");
		parent.loosen(sameValue ? child.loosening() : Loosening.ACCEPTS_MORE);
		if (keyword.equals("oneOf") && !parent.has("anyOf")) {
			parent.rename("oneOf", "anyOf");
			graph.report(NAME, parent, "Wrote 'oneOf' as 'anyOf': a value may now match several branches",
					Loosening.ACCEPTS_MORE);
		}
		else if (keyword.equals("if") && parent.has("else") && !parent.get("else").booleanValue(false)) {
			// A value that fails the looser "if" failed the old one too, so "else" still
			// holds and only "then" is dropped.
			parent.loosen(Loosening.EVALUATES_LESS);
			if (parent.has("then")) {
				graph.drop(NAME, parent, "then", REASON);
			}
		}
		else if (keyword.equals("oneOf") || keyword.equals("not") || keyword.equals("if")) {
			graph.drop(NAME, parent, keyword, REASON);
		}
		else if (keyword.equals("contains") && parent.has("maxContains")) {
			graph.drop(NAME, parent, "maxContains", REASON);
		}
	}

}
