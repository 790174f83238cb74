package dev.geminitools.internal.schema;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;

/**
 * The loops among subschemas, by Kosaraju's algorithm. Nothing recurses along references,
 * since a chain of them can be very long.
 */
public final class Loops {

	private final IdentityHashMap<SchemaNode, Visit> visits = new IdentityHashMap<>();

	Loops(List<SchemaNode> starts, Function<SchemaNode, List<SchemaNode>> successors) {
		List<Visit> finished = new ArrayList<>();
		Deque<Visit> pending = new ArrayDeque<>();
		Function<SchemaNode, Visit> enter = (node) -> {
			pending.push(new Visit(node, successors.apply(node).iterator()));
			return pending.element();
		};
		for (SchemaNode start : starts) {
			this.visits.computeIfAbsent(start, enter);
			while (!pending.isEmpty()) {
				Visit visit = pending.element();
				if (visit.successors.hasNext()) {
					this.visits.computeIfAbsent(visit.successors.next(), enter).reachFrom(visit);
				}
				else {
					finished.add(pending.pop());
				}
			}
		}
		Collections.reverse(finished);
		int order = 0;
		for (Visit first : finished) {
			first.order = order++;
			for (Visit visit = first; visit != null; visit = pending.poll()) {
				if (visit.component == null) {
					visit.component = first;
					pending.addAll(visit.sources);
				}
			}
		}
	}

	// The references to cut so that no loop is left through the given children. They are
	// the back edges of a depth-first walk from the root, or from the first reference's
	// target if that gives fewer.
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
		Visit first = this.visits.get(one);
		Visit second = this.visits.get(other);
		return first != null && second != null && first.component == second.component;
	}

	private boolean leadsBack(SchemaNode reference) {
		SchemaNode target = Objects.requireNonNull(reference.target());
		return joins(reference, target) && position(target) <= position(reference);
	}

	private long position(SchemaNode node) {
		return Objects.requireNonNull(this.visits.get(node)).position();
	}

	private static final class Visit {

		private final SchemaNode node;

		private final Iterator<SchemaNode> successors;

		private final List<Visit> sources = new ArrayList<>(1);

		private @Nullable Visit parent;

		private @Nullable Visit component;

		private int order;

		Visit(SchemaNode node, Iterator<SchemaNode> successors) {
			this.node = node;
			this.successors = successors;
		}

		void reachFrom(Visit source) {
			this.sources.add(source);
			if (source.node == this.node.parent()) {
				this.parent = source;
			}
		}

		// The node's order in the walk, except that a child always comes after its
		// parent. So only a reference can lead back, and only a reference can be cut.
		long position() {
			long own = (long) this.order * SchemaText.MAX_NESTING;
			return (this.parent != null) ? Math.max(own, this.parent.position() + 1) : own;
		}

	}

}
