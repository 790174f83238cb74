package dev.geminitools.schema;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A subschema under repair. A reference is a link to its target, so it stays right when a
 * repair moves or detaches that target.
 */
final class SchemaNode {

	private final JsonNode source;

	private final Location location;

	// Keeps the order of all keywords. Where a keyword has children, only the shape of
	// the value here counts.
	private final ObjectNode keywords = JsonNodeFactory.instance.objectNode();

	private final Map<String, Map<String, SchemaNode>> children = new LinkedHashMap<>();

	private @Nullable SchemaNode parent;

	private String keyword = "";

	private String key = "";

	private @Nullable SchemaNode target;

	private @Nullable JsonNode literal;

	private boolean embedded;

	private Loosening loosening = Loosening.NONE;

	SchemaNode(JsonNode source, Location location) {
		this.source = source;
		this.location = location;
		if (source instanceof ObjectNode object) {
			this.keywords.setAll(object);
		}
		else {
			this.literal = source;
		}
	}

	static SchemaNode empty(Location location) {
		return new SchemaNode(JsonNodeFactory.instance.objectNode(), location);
	}

	JsonNode source() {
		return this.source;
	}

	Location location() {
		return this.location;
	}

	// What stands here in place of an object: a boolean, or something broken.
	@Nullable JsonNode literal() {
		return this.literal;
	}

	void makeObject() {
		this.literal = null;
	}

	@Nullable SchemaNode parent() {
		return this.parent;
	}

	// The parent's keyword that holds this node.
	String keyword() {
		return this.keyword;
	}

	// The name or index of this node within that keyword.
	String key() {
		return this.key;
	}

	@Nullable SchemaNode target() {
		return this.target;
	}

	void setTarget(@Nullable SchemaNode target) {
		this.target = target;
	}

	// Whether an $id below the root gives this node another base URI.
	boolean isEmbedded() {
		return this.embedded;
	}

	void setEmbedded(boolean embedded) {
		this.embedded = embedded;
	}

	Loosening loosening() {
		return this.loosening;
	}

	boolean loosen(Loosening loosening) {
		boolean further = loosening.compareTo(this.loosening) > 0;
		if (further) {
			this.loosening = loosening;
		}
		return further;
	}

	List<String> keywords() {
		return List.copyOf(this.keywords.propertyNames());
	}

	boolean has(String keyword) {
		return this.keywords.has(keyword);
	}

	JsonNode get(String keyword) {
		return this.keywords.path(keyword);
	}

	void set(String keyword, JsonNode value) {
		this.keywords.set(keyword, value);
	}

	void set(String keyword, String value) {
		this.keywords.put(keyword, value);
	}

	boolean remove(String keyword) {
		children(keyword).values().forEach((child) -> child.parent = null);
		this.children.remove(keyword);
		if (keyword.equals("$ref")) {
			this.target = null;
		}
		return this.keywords.remove(keyword) != null;
	}

	List<String> removeIf(Predicate<String> test) {
		List<String> removed = keywords().stream().filter(test).toList();
		removed.forEach(this::remove);
		return removed;
	}

	// Keeps the keyword's place in the order.
	void rename(String from, String to) {
		ObjectNode renamed = this.keywords.objectNode();
		this.keywords.forEachEntry((name, value) -> renamed.set(name.equals(from) ? to : name, value));
		this.keywords.removeAll().setAll(renamed);
		Map<String, SchemaNode> moved = this.children.remove(from);
		if (moved != null) {
			this.children.put(to, moved);
			moved.values().forEach((child) -> child.keyword = to);
		}
	}

	Set<String> requiredNames() {
		return get("required").valueStream().map(JsonNode::asString).collect(Collectors.toSet());
	}

	List<SchemaNode> children() {
		List<SchemaNode> all = new ArrayList<>();
		this.children.values().forEach((held) -> all.addAll(held.values()));
		return all;
	}

	Map<String, SchemaNode> children(String keyword) {
		return this.children.getOrDefault(keyword, Map.of());
	}

	// A keyword that is not there yet becomes a map.
	void putChild(String keyword, String key, SchemaNode child) {
		if (!has(keyword)) {
			this.keywords.putObject(keyword);
		}
		SchemaNode replaced = this.children.computeIfAbsent(keyword, (name) -> new LinkedHashMap<>()).put(key, child);
		if (replaced != null) {
			replaced.parent = null;
		}
		child.parent = this;
		child.keyword = keyword;
		child.key = key;
	}

	void detach() {
		if (this.parent != null) {
			this.parent.children(this.keyword).remove(this.key);
			this.parent = null;
		}
	}

	// Leaves out identifiers and definitions, which must not exist twice.
	SchemaNode copy(Predicate<String> isIdentifier) {
		SchemaNode copy = new SchemaNode((this.literal != null) ? this.literal : this.keywords, this.location);
		copy.removeIf(isIdentifier.or(Keywords.DEFINITIONS::contains));
		copy.target = this.target;
		copy.loosening = this.loosening;
		for (String name : copy.keywords()) {
			if (this.children.containsKey(name)) {
				copy.children.put(name, new LinkedHashMap<>());
				children(name).forEach((key, child) -> copy.putChild(name, key, child.copy(isIdentifier)));
			}
		}
		return copy;
	}

	boolean holdsChildren(String keyword) {
		return this.children.containsKey(keyword);
	}

	JsonNode toJson() {
		if (this.literal != null) {
			return this.literal;
		}
		ObjectNode json = this.keywords.objectNode();
		this.keywords.forEachEntry((name, value) -> {
			if (!holdsChildren(name)) {
				json.set(name, value);
			}
			else if (Keywords.isSingle(name, value)) {
				children(name).values().forEach((child) -> json.set(name, child.toJson()));
			}
			else if (value.isArray()) {
				ArrayNode list = json.putArray(name);
				children(name).values().forEach((child) -> list.add(child.toJson()));
			}
			else {
				ObjectNode map = json.putObject(name);
				children(name).forEach((key, child) -> map.set(key, child.toJson()));
			}
		});
		return json;
	}

}
