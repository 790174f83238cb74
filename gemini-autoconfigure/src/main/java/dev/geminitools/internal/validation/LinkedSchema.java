package dev.geminitools.internal.validation;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.IntNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.schema.Keywords;
import dev.geminitools.internal.schema.Pointers;
import dev.geminitools.internal.schema.SchemaGraph;
import dev.geminitools.internal.schema.SchemaNode;
import dev.geminitools.internal.support.Json;

/**
 * The constraints of a schema after {@code SchemaReading}, as JSON for networknt's
 * validator. A reference is the index of its target in {@link #definitions()}, so the
 * validator resolves and loads nothing.
 */
final class LinkedSchema {

	/** Stands for the schema {@code false}, so that it is reported where its value is. */
	static final String NEVER = "never";

	/** Holds the indexes of a resource's dynamic anchors. */
	static final String ANCHORS = "anchors";

	private static final String NULLABLE = "nullable";

	private static final Set<String> UNASSERTED = Set.of("format", "contentSchema", "additionalItems");

	private final List<ObjectNode> definitions = new ArrayList<>();

	private boolean needsAnnotations;

	private boolean dynamic;

	private long weight;

	LinkedSchema(SchemaGraph graph) {
		new Writer().writeAll(graph);
	}

	// The root, then the target of each reference.
	List<ObjectNode> definitions() {
		return this.definitions;
	}

	boolean needsAnnotations() {
		return this.needsAnnotations;
	}

	boolean isDynamic() {
		return this.dynamic;
	}

	// About how many bytes this takes once it is compiled.
	long weight() {
		return this.weight;
	}

	// The given schemas and those that apply to the same value through branches and
	// references, each once.
	List<JsonNode> describing(Collection<? extends JsonNode> schemas) {
		Set<JsonNode> seen = Sets.newIdentityHashSet();
		List<JsonNode> found = new ArrayList<>();
		Deque<JsonNode> pending = new ArrayDeque<>(schemas);
		while (!pending.isEmpty()) {
			JsonNode schema = pending.remove();
			if (seen.add(schema)) {
				found.add(schema);
				Stream.of("if", "then", "else").filter(schema::has).map(schema::get).forEach(pending::add);
				Stream.of("allOf", "anyOf", "oneOf", "dependentSchemas")
					.forEach((keyword) -> pending.addAll(schema.path(keyword).values()));
				if (schema.path("$ref").isInt()) {
					pending.add(this.definitions.get(schema.path("$ref").intValue()));
				}
			}
		}
		return found;
	}

	boolean hasNullable(JsonNode branches) {
		return describing(branches.values()).stream().anyMatch((schema) -> schema.has(NULLABLE));
	}

	private final class Writer {

		private final List<SchemaNode> targets = new ArrayList<>();

		private final Map<SchemaNode, Integer> indexes = new HashMap<>();

		private final IdentityHashMap<Map<String, SchemaNode>, ObjectNode> anchors = new IdentityHashMap<>();

		void writeAll(SchemaGraph graph) {
			indexOf(graph.root());
			Set<SchemaNode> read = new HashSet<>(graph.nodes());
			for (SchemaNode node : graph.nodes()) {
				if (!node.dynamicAnchors().isEmpty() && !this.anchors.containsKey(node.dynamicAnchors())) {
					ObjectNode named = Json.object();
					Maps.filterValues(node.dynamicAnchors(), read::contains)
						.forEach((name, anchor) -> named.put(name, indexOf(anchor)));
					this.anchors.put(node.dynamicAnchors(), named);
				}
			}
			for (int i = 0; i < this.targets.size(); i++) {
				LinkedSchema.this.definitions.add(write(this.targets.get(i)));
			}
		}

		// Each link in a chain of bare references gets the index of the chain's end, so
		// that the chain does not count against the limit on depth.
		private int indexOf(SchemaNode target) {
			List<SchemaNode> chain = new ArrayList<>(List.of(target));
			SchemaNode end = target;
			while (!this.indexes.containsKey(end) && end.target() != null && end.keywords().size() == 1
					&& end.dynamicAnchors().isEmpty()) {
				end = end.target();
				chain.add(end);
			}
			int index = this.indexes.getOrDefault(end, this.targets.size());
			if (index == this.targets.size()) {
				this.targets.add(end);
			}
			chain.forEach((link) -> this.indexes.put(link, index));
			return index;
		}

		private ObjectNode write(SchemaNode node) {
			ObjectNode json = new ObjectNode(JsonNodeFactory.instance, new LinkedHashMap<>(4));
			if (BooleanNode.FALSE.equals(node.literal())) {
				json.put(NEVER, true);
			}
			for (String keyword : node.keywords()) {
				if (Keywords.constrains(keyword) && !UNASSERTED.contains(keyword)) {
					json.set(keyword, node.holdsChildren(keyword) ? node.childrenToJson(keyword,
							(child) -> (child.literal() instanceof ArrayNode names) ? names.deepCopy() : write(child))
							: data(node, keyword));
					LinkedSchema.this.needsAnnotations |= keyword.startsWith("unevaluated");
				}
			}
			LinkedSchema.this.weight += 500 + 450L * json.size() + 2L * node.key().length();
			if (this.anchors.containsKey(node.dynamicAnchors())) {
				json.set(ANCHORS, this.anchors.get(node.dynamicAnchors()));
			}
			if (!node.get(NULLABLE).booleanValue(false)) {
				return json;
			}
			LinkedSchema.this.weight += 2000;
			ObjectNode union = Json.object().put(NULLABLE, true);
			union.putArray("anyOf").add(json).addObject().putArray("type").add("null");
			return union;
		}

		private JsonNode data(SchemaNode node, String keyword) {
			JsonNode value = node.get(keyword);
			if (keyword.equals("$ref") && node.target() != null) {
				return IntNode.valueOf(indexOf(node.target()));
			}
			SchemaNode initial = node.dynamicTarget();
			if (initial != null && Keywords.DYNAMIC_REFERENCES.contains(keyword)) {
				LinkedSchema.this.dynamic = true;
				String name = Pointers.fragment(value.stringValue());
				return Json.object()
					.put("index", indexOf(initial))
					.put("anchor", initial.equals(initial.dynamicAnchors().get(name)) ? name : null);
			}
			if (Keywords.COUNTS.contains(keyword)) {
				// A count is capped at Integer.MAX_VALUE, since no Java string or
				// collection is longer.
				return IntNode.valueOf(value.decimalValue().min(BigDecimal.valueOf(Integer.MAX_VALUE)).intValue());
			}
			LinkedSchema.this.weight += weigh(value);
			return (keyword.equals("type") && !value.isArray()) ? Json.array(List.of(value)) : value.deepCopy();
		}

		private static long weigh(JsonNode data) {
			return 150 + 2L * data.stringValue("").length() + data.valueStream().mapToLong(Writer::weigh).sum();
		}

	}

}
