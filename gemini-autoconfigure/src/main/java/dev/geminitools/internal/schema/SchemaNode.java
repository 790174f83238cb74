package dev.geminitools.internal.schema;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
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
public final class SchemaNode {

	private final JsonNode source;

	private final Location location;

	// Keeps the order of all keywords. For a keyword with subschemas, the content is in
	// children, and the value here only tells an array from an object.
	private final ObjectNode keywords = new ObjectNode(JsonNodeFactory.instance, new LinkedHashMap<>(4));

	private final Map<String, Map<String, SchemaNode>> children = new LinkedHashMap<>(2);

	private @Nullable SchemaNode parent;

	private String keyword = "";

	private String key = "";

	private @Nullable SchemaNode target;

	private @Nullable SchemaNode dynamicTarget;

	private Map<String, SchemaNode> dynamicAnchors = Map.of();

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

	public static SchemaNode empty(Location location) {
		return new SchemaNode(JsonNodeFactory.instance.objectNode(), location);
	}

	JsonNode source() {
		return this.source;
	}

	public Location location() {
		return this.location;
	}

	// What stands here in place of an object: a boolean, or something broken.
	public @Nullable JsonNode literal() {
		return this.literal;
	}

	public void makeObject() {
		this.literal = null;
	}

	public @Nullable SchemaNode parent() {
		return this.parent;
	}

	// The parent's keyword that holds this node.
	public String keyword() {
		return this.keyword;
	}

	// The name or index of this node within that keyword.
	public String key() {
		return this.key;
	}

	public @Nullable SchemaNode target() {
		return this.target;
	}

	public void setTarget(@Nullable SchemaNode target) {
		this.target = target;
	}

	// Where a dynamic reference leads unless an outer resource has the same anchor.
	public @Nullable SchemaNode dynamicTarget() {
		return this.dynamicTarget;
	}

	void setDynamicTarget(@Nullable SchemaNode target) {
		this.dynamicTarget = target;
	}

	// The dynamic anchors of the schema resource that this node is in. A recursive anchor
	// has the empty name.
	public Map<String, SchemaNode> dynamicAnchors() {
		return this.dynamicAnchors;
	}

	void setDynamicAnchors(Map<String, SchemaNode> anchors) {
		this.dynamicAnchors = anchors;
	}

	// Whether an $id below the root gives this node another base URI.
	public boolean isEmbedded() {
		return this.embedded;
	}

	public void setEmbedded(boolean embedded) {
		this.embedded = embedded;
	}

	Loosening loosening() {
		return this.loosening;
	}

	public boolean loosen(Loosening loosening) {
		boolean further = loosening.compareTo(this.loosening) > 0;
		if (further) {
			this.loosening = loosening;
		}
		return further;
	}

	public List<String> keywords() {
		return Arrays.asList(this.keywords.propertyNames().toArray(new String[0]));
	}

	public boolean has(String keyword) {
		return this.keywords.has(keyword);
	}

	public JsonNode get(String keyword) {
		return this.keywords.path(keyword);
	}

	public void set(String keyword, JsonNode value) {
		this.keywords.set(keyword, value);
	}

	public void set(String keyword, String value) {
		this.keywords.put(keyword, value);
	}

	public boolean remove(String keyword) {
		children(keyword).values().forEach((child) -> child.parent = null);
		this.children.remove(keyword);
		if (keyword.equals("$ref")) {
			this.target = null;
		}
		else if (Keywords.DYNAMIC_REFERENCES.contains(keyword)) {
			this.dynamicTarget = null;
		}
		return this.keywords.remove(keyword) != null;
	}

	public List<String> removeIf(Predicate<String> test) {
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

	public Set<String> requiredNames() {
		return get("required").valueStream().map(JsonNode::asString).collect(Collectors.toSet());
	}

	void retainRequired(Predicate<String> test) {
		set("required",
				this.keywords.arrayNode()
					.addAll(get("required").valueStream()
						.filter((name) -> name.isString() && test.test(name.stringValue()))
						.distinct()
						.toList()));
	}

	public List<String> undeclaredNames() {
		Map<String, SchemaNode> properties = children("properties");
		return has("required") ? get("required").valueStream()
			.map(JsonNode::asString)
			.filter((name) -> !properties.containsKey(name))
			.toList() : List.of();
	}

	public List<SchemaNode> children() {
		if (this.children.isEmpty()) {
			return List.of();
		}
		List<SchemaNode> all = new ArrayList<>();
		this.children.values().forEach((held) -> all.addAll(held.values()));
		return all;
	}

	public Map<String, SchemaNode> children(String keyword) {
		return this.children.getOrDefault(keyword, Map.of());
	}

	// A keyword that the node lacks is added as a map of subschemas.
	public void putChild(String keyword, String key, SchemaNode child) {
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

	public void detach() {
		if (this.parent != null) {
			this.parent.children(this.keyword).remove(this.key);
			this.parent = null;
		}
	}

	// Leaves out identifiers and definitions, which must not exist twice.
	public SchemaNode copy(Predicate<String> isIdentifier) {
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

	public boolean holdsChildren(String keyword) {
		return this.children.containsKey(keyword);
	}

	public JsonNode toJson() {
		if (this.literal != null || this.children.isEmpty()) {
			return (this.literal != null) ? this.literal : this.keywords;
		}
		ObjectNode json = this.keywords.objectNode();
		this.keywords.forEachEntry((name, value) -> json.set(name,
				holdsChildren(name) ? childrenToJson(name, SchemaNode::toJson) : value));
		return json;
	}

	public JsonNode childrenToJson(String keyword, Function<SchemaNode, JsonNode> writer) {
		if (Keywords.isSingle(keyword, get(keyword))) {
			return writer.apply(children(keyword).values().iterator().next());
		}
		if (get(keyword).isArray()) {
			ArrayNode list = this.keywords.arrayNode();
			children(keyword).values().forEach((child) -> list.add(writer.apply(child)));
			return list;
		}
		ObjectNode map = this.keywords.objectNode();
		children(keyword).forEach((key, child) -> map.set(key, writer.apply(child)));
		return map;
	}

}
