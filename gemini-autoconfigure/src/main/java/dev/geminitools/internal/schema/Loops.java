package dev.geminitools.internal.schema;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import com.google.common.graph.Traverser;

/**
 * The loops among subschemas, by Kosaraju's algorithm. Nothing recurses along references,
 * since a chain of them can be very long.
 */
public final class Loops {

	private final SetMultimap<SchemaNode, SchemaNode> sources = HashMultimap.create();

	private final Map<SchemaNode, Integer> walkOrder = new HashMap<>();

	private final Map<SchemaNode, SchemaNode> components = new HashMap<>();

	Loops(List<SchemaNode> starts, Function<SchemaNode, List<SchemaNode>> successors) {
		List<SchemaNode> finished = Lists
			.newArrayList(Traverser.<SchemaNode>forGraph(successors::apply).depthFirstPostOrder(starts));
		finished.forEach((node) -> successors.apply(node).forEach((next) -> this.sources.put(next, node)));
		for (SchemaNode first : Lists.reverse(finished)) {
			this.walkOrder.put(first, this.walkOrder.size());
			Deque<SchemaNode> pending = new ArrayDeque<>(List.of(first));
			while (!pending.isEmpty()) {
				SchemaNode node = pending.remove();
				if (this.components.putIfAbsent(node, first) == null) {
					pending.addAll(this.sources.get(node));
				}
			}
		}
	}

	// The references without which no loop leads through the given children: those that
	// lead back in a walk from the root or, if they are fewer, from the first target.
	public static List<SchemaNode> closingReferences(SchemaGraph graph,
			Function<SchemaNode, List<SchemaNode>> children) {
		List<SchemaNode> references = graph.nodes().stream().filter((node) -> node.target() != null).toList();
		if (references.isEmpty()) {
			return references;
		}
		Function<SchemaNode, List<SchemaNode>> successors = (node) -> withTarget(node, children.apply(node));
		List<SchemaNode> targets = references.stream()
			.map(SchemaNode::target)
			.filter(Objects::nonNull)
			.distinct()
			.toList();
		Loops fromRoot = new Loops(Stream.concat(Stream.of(graph.root()), targets.stream()).toList(), successors);
		List<SchemaNode> closing = references.stream().filter(fromRoot::leadsBack).toList();
		List<SchemaNode> others = (closing.size() > 1)
				? references.stream().filter(new Loops(targets, successors)::leadsBack).toList() : closing;
		return (others.size() < closing.size()) ? others : closing;
	}

	static List<SchemaNode> withTarget(SchemaNode node, List<SchemaNode> children) {
		SchemaNode target = node.target();
		return (target != null) ? Stream.concat(children.stream(), Stream.of(target)).toList() : children;
	}

	boolean joins(SchemaNode one, SchemaNode other) {
		return this.components.containsKey(one) && this.components.get(one) == this.components.get(other);
	}

	private boolean leadsBack(SchemaNode reference) {
		SchemaNode target = Objects.requireNonNull(reference.target());
		return joins(reference, target) && position(target) <= position(reference);
	}

	// As in the walk, except that a child always follows its parent, because only a
	// reference can be cut.
	private long position(SchemaNode node) {
		long own = (long) this.walkOrder.getOrDefault(node, 0) * SchemaText.MAX_NESTING;
		SchemaNode parent = node.parent();
		return (parent != null && this.sources.containsEntry(node, parent)) ? Math.max(own, position(parent) + 1) : own;
	}

}
