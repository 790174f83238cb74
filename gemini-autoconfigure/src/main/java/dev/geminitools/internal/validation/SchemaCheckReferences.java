package dev.geminitools.internal.validation;

import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

/**
 * Knows the draft and base URI of each part of a schema, and resolves references within
 * it and to the meta-schemas in the validator's jar.
 */
final class SchemaCheckReferences {

	/** The name under which 2019-09's nameless recursive anchor is kept. */
	static final String RECURSIVE_ANCHOR = "";

	private static final Pattern DRAFT = Pattern.compile("json-schema\\.org/draft(?:-0([3-7])|/(2019)-09|/(2020)-12)/");

	private static final Pattern META_SCHEMA = Pattern.compile("http://json-schema\\.org/draft-0[467]/schema"
			+ "|https://json-schema\\.org/draft/(2019-09|2020-12)/(schema|meta/(core|applicator|validation|content|meta-data))"
			+ "|https://json-schema\\.org/draft/(2019-09/meta/format|2020-12/meta/(unevaluated|format-annotation))");

	private static final Set<String> DATA = Set.of("const", "default", "enum", "example", "examples");

	private static final Set<String> NAMED_SCHEMAS = Set.of("$defs", "definitions", "dependencies", "dependentSchemas",
			"patternProperties", "properties");

	private final IdentityHashMap<JsonNode, Place> places = new IdentityHashMap<>();

	private final Map<URI, JsonNode> resources = new HashMap<>();

	private final Map<String, JsonNode> anchors = new HashMap<>();

	private final Map<URI, Map<String, JsonNode>> dynamicAnchors = new HashMap<>();

	private final Place top = new Place(URI.create("schema:/root"), 2020, null);

	SchemaCheckReferences(JsonNode root) {
		this.resources.put(this.top.base(), root);
		index(root, this.top);
	}

	// 3 to 7, 2019 or 2020.
	int draft(JsonNode schema) {
		return place(schema).draft();
	}

	Map<String, JsonNode> dynamicAnchorsAround(JsonNode schema) {
		return this.dynamicAnchors.getOrDefault(place(schema).base(), Map.of());
	}

	@Nullable JsonNode resolve(JsonNode from, String reference) {
		try {
			URI uri = withoutFragment(place(from).base(), reference);
			JsonNode resource = resource(uri);
			String fragment = fragment(reference);
			if (resource == null || fragment.isEmpty()) {
				return resource;
			}
			if (!fragment.startsWith("/")) {
				return this.anchors.get(uri + "#" + fragment);
			}
			JsonNode target = resource.at(fragment);
			if (target.isMissingNode()) {
				boolean definition = reference.startsWith("#/$defs/") || reference.startsWith("#/definitions/");
				return definition ? enclosingDefinition(from, fragment) : null;
			}
			this.places.putIfAbsent(target, place(resource));
			return target;
		}
		catch (IllegalArgumentException ex) {
			return null;
		}
	}

	static String fragment(String reference) {
		int hash = reference.indexOf('#');
		return (hash < 0) ? "" : StringUtils.uriDecode(reference.substring(hash + 1), StandardCharsets.UTF_8);
	}

	// Generators that paste one schema into another leave its references as they were.
	private @Nullable JsonNode enclosingDefinition(JsonNode from, String pointer) {
		for (JsonNode schema = from; schema != null; schema = place(schema).parent()) {
			if (!schema.at(pointer).isMissingNode()) {
				return schema.at(pointer);
			}
		}
		return null;
	}

	private @Nullable JsonNode resource(URI uri) {
		if (!this.resources.containsKey(uri) && META_SCHEMA.matcher(uri.toString()).matches()) {
			index(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
				.getSchema(SchemaLocation.of(uri.toString()))
				.getSchemaNode(), this.top);
		}
		return this.resources.get(uri);
	}

	private Place place(JsonNode schema) {
		return this.places.getOrDefault(schema, this.top);
	}

	private void index(JsonNode node, Place outer) {
		if (node.isArray()) {
			node.forEach((element) -> index(element, outer));
		}
		if (!node.isObject()) {
			return;
		}
		int draft = declaredDraft(node, outer.draft());
		URI base = identify(node, outer.base(), draft);
		this.places.put(node, new Place(base, draft, outer.parent()));
		indexAnchors(node, base);
		Place inner = new Place(base, draft, node);
		node.forEachEntry((keyword, value) -> {
			if (NAMED_SCHEMAS.contains(keyword)) {
				value.forEach((schema) -> index(schema, inner));
			}
			else if (!DATA.contains(keyword)) {
				index(value, inner);
			}
		});
	}

	private static int declaredDraft(JsonNode schema, int inherited) {
		Matcher matcher = DRAFT.matcher(schema.path("$schema").stringValue(""));
		if (!matcher.find()) {
			return inherited;
		}
		return (matcher.group(1) != null) ? Integer.parseInt(matcher.group(1))
				: ((matcher.group(2) != null) ? 2019 : 2020);
	}

	private URI identify(JsonNode schema, URI outer, int draft) {
		JsonNode id = schema.path((draft <= 4) ? "id" : "$id");
		if (!id.isString() || (draft <= 7 && schema.has("$ref"))) {
			return outer;
		}
		try {
			URI base = withoutFragment(outer, id.stringValue());
			this.resources.putIfAbsent(base, schema);
			this.anchors.putIfAbsent(base + "#" + fragment(id.stringValue()), schema);
			return base;
		}
		catch (IllegalArgumentException ex) {
			// Nothing can refer to an id that is no URI, so it changes nothing.
			return outer;
		}
	}

	private void indexAnchors(JsonNode schema, URI base) {
		if (schema.path("$anchor").isString()) {
			this.anchors.putIfAbsent(base + "#" + schema.path("$anchor").stringValue(), schema);
		}
		boolean recursive = schema.path("$recursiveAnchor").booleanValue(false);
		if (recursive || schema.path("$dynamicAnchor").isString()) {
			String name = schema.path("$dynamicAnchor").stringValue(RECURSIVE_ANCHOR);
			this.anchors.putIfAbsent(base + "#" + name, schema);
			this.dynamicAnchors.computeIfAbsent(base, (key) -> new HashMap<>()).putIfAbsent(name, schema);
		}
	}

	private static URI withoutFragment(URI base, String reference) {
		int hash = reference.indexOf('#');
		String address = (hash < 0) ? reference : reference.substring(0, hash);
		return address.isEmpty() ? base : base.resolve(address);
	}

	private record Place(URI base, int draft, @Nullable JsonNode parent) {
	}

}
