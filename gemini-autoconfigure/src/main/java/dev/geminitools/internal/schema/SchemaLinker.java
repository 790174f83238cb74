package dev.geminitools.internal.schema;

import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiSchemaException;

/**
 * Turns JSON into {@link SchemaNode nodes} and links each {@code $ref} to its target,
 * where the document itself has one. Nothing is fetched.
 */
public final class SchemaLinker {

	private static final int MAX_SUBSCHEMAS = 200_000;

	private static final int MAX_URI_LENGTH = 2048;

	private static final URI DEFAULT_BASE = URI.create("local:/root");

	private final Dialect dialect;

	private final List<SchemaNode> nodes = new ArrayList<>();

	private final Map<SchemaNode, Resource> scopes = new HashMap<>();

	private final Map<URI, Resource> resources = new HashMap<>();

	private final IdentityHashMap<JsonNode, SchemaNode> adopted = new IdentityHashMap<>();

	private final SchemaNode root;

	public SchemaLinker(JsonNode schema) {
		this.dialect = Dialect.declaredBy(schema.path("$schema"));
		this.root = new SchemaNode(schema, Location.ROOT);
		read(this.root, register(this.root, DEFAULT_BASE), true);
		// An indexed loop, because resolve() can add nodes.
		for (int i = 0; i < this.nodes.size(); i++) {
			SchemaNode node = this.nodes.get(i);
			if (node.get("$ref").isString()) {
				node.setTarget(resolve(node, node.get("$ref").stringValue()));
			}
			for (String keyword : Keywords.DYNAMIC_REFERENCES) {
				if (node.get(keyword).isString()) {
					node.setDynamicTarget(resolve(node, node.get(keyword).stringValue()));
				}
			}
		}
	}

	public SchemaNode root() {
		return this.root;
	}

	List<SchemaNode> nodes() {
		return this.nodes;
	}

	boolean isRelativeToRoot(SchemaNode node, String reference) {
		Resource resource = resourceOf(node, reference);
		return resource != null && resource.node() == this.root;
	}

	private void read(SchemaNode node, Resource outer, boolean identifiable) {
		if (this.nodes.size() == MAX_SUBSCHEMAS) {
			throw new GeminiSchemaException("has more subschemas than the limit of " + MAX_SUBSCHEMAS);
		}
		this.nodes.add(node);
		if (!identifiable) {
			node.removeIf(this.dialect::identifies);
		}
		Resource scope = identify(node, outer);
		this.scopes.put(node, scope);
		node.setEmbedded(scope.node() != this.root);
		node.source().forEachEntry((keyword, value) -> {
			Map<String, JsonNode> subschemas = Keywords.subschemas(keyword, value);
			if (subschemas != null) {
				subschemas.forEach((key, subschema) -> {
					SchemaNode child = new SchemaNode(subschema, Keywords.locate(node.location(), keyword, value, key));
					node.putChild(keyword, key, child);
					read(child, scope, identifiable);
				});
			}
		});
	}

	private Resource identify(SchemaNode node, Resource outer) {
		boolean ignored = node != this.root && node.has("$ref") && this.dialect.ignoresReferenceSiblings();
		String id = ignored ? "" : node.get(this.dialect.idKeyword()).asString("");
		Resource scope = outer;
		if (!Pointers.address(id).isEmpty()) {
			scope = register(node, Objects.requireNonNullElse(absolute(outer, Pointers.address(id)), outer.base()));
		}
		for (String anchor : List.of(Pointers.fragment(id), node.get("$anchor").asString(""),
				node.get("$dynamicAnchor").asString(""))) {
			scope.anchors().putIfAbsent(anchor, node);
		}
		if (node.get("$dynamicAnchor").isString() || node.get("$recursiveAnchor").booleanValue(false)) {
			scope.dynamicAnchors().putIfAbsent(node.get("$dynamicAnchor").stringValue(""), node);
		}
		node.setDynamicAnchors(scope.dynamicAnchors());
		return scope;
	}

	private Resource register(SchemaNode node, URI base) {
		Resource resource = new Resource(node, base, new HashMap<>(), new HashMap<>());
		this.resources.putIfAbsent(base, resource);
		return resource;
	}

	private @Nullable URI absolute(Resource scope, String address) {
		try {
			URI uri = scope.base().resolve(address).normalize();
			return (uri.toString().length() <= MAX_URI_LENGTH) ? uri : null;
		}
		catch (IllegalArgumentException ex) {
			return null;
		}
	}

	private Resource scopeOf(SchemaNode node) {
		return Objects.requireNonNull(this.scopes.get(node));
	}

	private @Nullable Resource resourceOf(SchemaNode node, String reference) {
		String address = Pointers.address(reference);
		return address.isEmpty() ? scopeOf(node) : this.resources.get(absolute(scopeOf(node), address));
	}

	private @Nullable SchemaNode resolve(SchemaNode node, String reference) {
		Resource resource = resourceOf(node, reference);
		if (resource == null) {
			return null;
		}
		String fragment = Pointers.fragment(reference);
		SchemaNode target = find(resource.node(), fragment);
		// Generators that paste one schema into another leave its "#/$defs/" references
		// as they were, so the enclosing subschemas are searched too.
		boolean definition = reference.startsWith("#/$defs/") || reference.startsWith("#/definitions/");
		for (SchemaNode outer = node; definition && target == null && outer != null; outer = outer.parent()) {
			target = find(outer, fragment);
		}
		return target;
	}

	private @Nullable SchemaNode find(SchemaNode from, String fragment) {
		String decoded = Pointers.decode(fragment);
		SchemaNode target = (decoded != null) ? at(from, decoded) : null;
		// Some generators do not encode a percent sign in a name.
		return (target != null) ? target : at(from, fragment);
	}

	public @Nullable SchemaNode at(SchemaNode from, String pointerOrAnchor) {
		List<String> path = Pointers.segments(pointerOrAnchor);
		return (path != null) ? follow(from, path) : scopeOf(from).anchors().get(pointerOrAnchor);
	}

	private @Nullable SchemaNode follow(SchemaNode node, List<String> path) {
		if (path.isEmpty()) {
			return node;
		}
		String keyword = path.get(0);
		int steps = Keywords.isSingle(keyword, node.get(keyword)) ? 1 : 2;
		SchemaNode child = (steps <= path.size()) ? node.children(keyword).get((steps > 1) ? path.get(1) : "") : null;
		return (child != null) ? follow(child, path.subList(steps, path.size())) : adopt(node, path);
	}

	// A pointer may lead out of the known keywords, as "#/components/schemas/Pet" does.
	// What it finds is read as a detached copy.
	private @Nullable SchemaNode adopt(SchemaNode from, List<String> path) {
		JsonNode found = from.source();
		Location location = from.location();
		for (String segment : path) {
			found = found.isArray() ? found.at("/" + Pointers.escape(segment)) : found.path(segment);
			location = location.resolve(segment);
		}
		if (!found.isObject() && !found.isBoolean()) {
			return null;
		}
		SchemaNode node = this.adopted.get(found);
		if (node == null) {
			node = new SchemaNode(found, location);
			this.adopted.put(found, node);
			read(node, scopeOf(from), false);
		}
		return node;
	}

	private record Resource(SchemaNode node, URI base, Map<String, SchemaNode> anchors,
			Map<String, SchemaNode> dynamicAnchors) {
	}

}
