package dev.geminitools.internal.schema;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One schema under repair: the walk over its nodes, and the edits that rules share.
 */
public final class SchemaGraph {

	private final SchemaNode root;

	private final RepairLog log;

	private List<SchemaNode> nodes = List.of();

	private int walkedAt = -1;

	private @Nullable JsonNode declaration;

	private Dialect dialect = Dialect.DRAFT_2020;

	public SchemaGraph(SchemaLinker linker, RepairLog log) {
		this.root = linker.root();
		this.log = log;
	}

	public SchemaNode root() {
		return this.root;
	}

	public Dialect dialect() {
		// The dialect is cached, because each repair asks for it and the "$schema" URI
		// can be of any length.
		JsonNode declaration = this.root.get("$schema");
		if (!declaration.equals(this.declaration)) {
			this.declaration = declaration;
			this.dialect = Dialect.declaredBy(declaration);
		}
		return this.dialect;
	}

	public RepairLog log() {
		return this.log;
	}

	// A snapshot of the tree in document order, then of the detached nodes that it refers
	// to. Every edit is reported to the RepairLog, so its count of changes tells when the
	// snapshot is stale.
	public List<SchemaNode> nodes() {
		if (this.walkedAt != this.log.changes()) {
			this.walkedAt = this.log.changes();
			this.nodes = new ArrayList<>();
			Set<SchemaNode> seen = new HashSet<>();
			collect(this.root, seen);
			for (int i = 0; i < this.nodes.size(); i++) {
				collect(this.nodes.get(i).target(), seen);
				collect(this.nodes.get(i).dynamicTarget(), seen);
			}
		}
		return this.nodes;
	}

	private void collect(@Nullable SchemaNode node, Set<SchemaNode> seen) {
		if (node != null && seen.add(node)) {
			this.nodes.add(node);
			node.children().forEach((child) -> collect(child, seen));
		}
	}

	public void report(String rule, SchemaNode node, String description) {
		report(rule, node, description, Loosening.NONE);
	}

	public void report(String rule, SchemaNode node, String description, Loosening loosening) {
		node.loosen(loosening);
		this.log.add(rule, node.location(), description, loosening != Loosening.NONE);
	}

	// Removes a keyword, along with those that would refuse more without it.
	public void drop(String rule, SchemaNode node, String keyword, String reason) {
		List<String> dependents = switch (keyword) {
			case "properties" -> List.of("additionalProperties", "required");
			case "patternProperties" -> List.of("additionalProperties");
			case "prefixItems" -> List.of("items");
			case "contains" -> List.of("minContains", "maxContains");
			case "if" -> List.of("then", "else");
			case "$ref" -> ignoredBesideReference(node);
			default -> List.of();
		};
		node.remove(keyword);
		List<String> removed = new ArrayList<>(List.of(keyword));
		dependents.stream().filter(node::remove).forEach(removed::add);
		report(rule, node, "Removed " + quote(removed) + ": " + reason,
				Keywords.constrains(keyword) ? Loosening.EVALUATES_LESS : Loosening.NONE);
	}

	List<String> ignoredBesideReference(SchemaNode node) {
		if (!node.get("$ref").isString() || !dialect().ignoresReferenceSiblings()) {
			return List.of();
		}
		return node.keywords()
			.stream()
			.filter((keyword) -> Keywords.constrains(keyword) && !keyword.equals("$ref"))
			.toList();
	}

	public static String quote(Collection<String> names) {
		return names.stream().collect(Collectors.joining("', '", "'", "'"));
	}

}
