package dev.geminitools.schema;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

import org.jspecify.annotations.Nullable;

/**
 * Chooses the references to cut so that no loop is left. The smallest such choice is
 * NP-hard to find, so the search for it has a fixed budget. Past that, the references
 * that close a loop in a depth-first walk are cut, which takes linear time.
 */
final class LoopCutter {

	private static final int MAX_SEARCHED_CUTS = 64;

	private final Map<SchemaNode, Vertex> vertices = new LinkedHashMap<>();

	private long budget = 2_000_000;

	LoopCutter(Collection<SchemaNode> targets) {
		targets.forEach((target) -> this.vertices.put(target, new Vertex()));
	}

	void addReference(SchemaNode owner, SchemaNode reference, SchemaNode target) {
		edge(owner, target).references.add(reference);
	}

	void addNesting(SchemaNode outer, SchemaNode inner) {
		Edge edge = edge(outer, inner);
		edge.nesting = true;
		edge.to.outer = edge.from;
	}

	private Edge edge(SchemaNode owner, SchemaNode target) {
		Vertex from = Objects.requireNonNull(this.vertices.get(owner));
		return from.edges.computeIfAbsent(Objects.requireNonNull(this.vertices.get(target)), (to) -> {
			to.sources.add(from);
			return new Edge(from, to);
		});
	}

	List<SchemaNode> referencesToCut() {
		List<SchemaNode> references = new ArrayList<>();
		for (List<Vertex> component : components()) {
			cut(component).forEach((edge) -> references.addAll(edge.references));
		}
		return references;
	}

	// Kosaraju's algorithm. Edges between components are in no loop and are removed.
	private List<List<Vertex>> components() {
		List<Vertex> finished = walk(this.vertices.values());
		Collections.reverse(finished);
		Set<Vertex> unassigned = new HashSet<>(finished);
		List<List<Vertex>> components = new ArrayList<>();
		for (Vertex first : finished) {
			if (unassigned.remove(first)) {
				List<Vertex> component = new ArrayList<>(List.of(first));
				for (int i = 0; i < component.size(); i++) {
					component.get(i).sources.stream().filter(unassigned::remove).forEach(component::add);
				}
				component.forEach((vertex) -> vertex.edges.keySet().removeIf(unassigned::contains));
				components.add(component);
			}
		}
		return components;
	}

	private List<Edge> cut(List<Vertex> component) {
		List<Edge> edges = component.stream().flatMap((vertex) -> vertex.edges.values().stream()).toList();
		edges.forEach((edge) -> edge.cut = edge.from == edge.to);
		walk(component);
		List<Edge> closing = edges.stream().filter((edge) -> !edge.leadsForward()).toList();
		int cost = closing.stream().filter((edge) -> !edge.cut).mapToInt((edge) -> edge.references.size()).sum();
		for (int allowed = 1; allowed < Math.min(cost, MAX_SEARCHED_CUTS); allowed++) {
			if (search(component, edges, allowed)) {
				return edges.stream().filter((edge) -> edge.cut).toList();
			}
		}
		return closing;
	}

	// Some edge of any loop has to go, so try each in turn.
	private boolean search(List<Vertex> component, List<Edge> edges, int allowed) {
		this.budget -= edges.size();
		if (this.budget < 0) {
			return false;
		}
		List<Edge> loop = findLoop(component, edges);
		for (Edge edge : loop) {
			if (!edge.nesting && edge.references.size() <= allowed) {
				edge.cut = true;
				if (search(component, edges, allowed - edge.references.size())) {
					return true;
				}
				edge.cut = false;
			}
		}
		return loop.isEmpty();
	}

	private List<Edge> findLoop(List<Vertex> component, List<Edge> edges) {
		walk(component);
		List<Edge> loop = new ArrayList<>();
		Edge closing = edges.stream()
			.filter((edge) -> !edge.cut && edge.from.finish < edge.to.finish)
			.min(Comparator.comparingInt((edge) -> edge.from.depth - edge.to.depth))
			.orElse(null);
		for (Edge edge = closing; closing != null && edge != null; edge = edge.from.entry) {
			loop.add(edge);
			if (edge.from == closing.to) {
				break;
			}
		}
		return loop;
	}

	// Depth first and without recursion, since a chain of references can be very long.
	private List<Vertex> walk(Collection<Vertex> starts) {
		starts.forEach((vertex) -> vertex.depth = -1);
		List<Vertex> finished = new ArrayList<>();
		Deque<Vertex> path = new ArrayDeque<>();
		for (Vertex start : starts) {
			start.enter(null, path);
			while (!path.isEmpty()) {
				Vertex vertex = path.getFirst();
				if (vertex.unvisited.hasNext()) {
					Edge edge = vertex.unvisited.next();
					if (!edge.cut) {
						edge.to.enter(edge, path);
					}
				}
				else {
					vertex.finish = finished.size();
					finished.add(path.pop());
				}
			}
		}
		return finished;
	}

	/**
	 * The target of a reference.
	 */
	private static final class Vertex {

		private final Map<Vertex, Edge> edges = new LinkedHashMap<>();

		private final List<Vertex> sources = new ArrayList<>();

		private @Nullable Vertex outer;

		private @Nullable Edge entry;

		private Iterator<Edge> unvisited = Collections.emptyIterator();

		private int depth;

		private int finish;

		void enter(@Nullable Edge entry, Deque<Vertex> path) {
			if (this.depth < 0) {
				this.depth = path.size();
				this.entry = entry;
				this.unvisited = this.edges.values().iterator();
				path.push(this);
			}
		}

		// The order of the walk, except that a nested target always comes after the one
		// around it, because nesting cannot be cut.
		long position() {
			long own = -(long) this.finish * SchemaDocuments.MAX_NESTING;
			return (this.outer != null && this.outer.edges.containsKey(this)) ? Math.max(own, this.outer.position() + 1)
					: own;
		}

	}

	/**
	 * All the ways in which one target leads straight to another.
	 */
	private static final class Edge {

		private final Vertex from;

		private final Vertex to;

		private final List<SchemaNode> references = new ArrayList<>();

		private boolean nesting;

		private boolean cut;

		Edge(Vertex from, Vertex to) {
			this.from = from;
			this.to = to;
		}

		boolean leadsForward() {
			return this.from.position() < this.to.position();
		}

	}

}
