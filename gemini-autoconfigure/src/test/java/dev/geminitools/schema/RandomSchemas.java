package dev.geminitools.schema;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * Makes schemas and values from so few names and numbers that they often match.
 */
final class RandomSchemas {

	private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

	private static final List<String> NAMES = List.of("a", "b", "const", "x/y");

	private static final List<String> TYPES = List.of("object", "array", "integer", "string", "null");

	private static final List<String> DEFINITIONS = List.of("A", "B", "C");

	private final Random random;

	private final List<ObjectNode> references = new ArrayList<>();

	private final List<String> pointers = new ArrayList<>();

	private final Map<JsonNode, JsonNode> links = new IdentityHashMap<>();

	private int draft = 2020;

	RandomSchemas(long seed) {
		this.random = new Random(seed);
	}

	// Valid in its draft, and full of what Gemini refuses.
	String refusable() {
		return refusable(true);
	}

	// A validator would never finish with a loop that stays on one value.
	String judgeable() {
		return refusable(false);
	}

	// The same, with parts that no draft allows.
	String sloppy() {
		ObjectNode root = Json.MAPPER.readTree(refusable()).asObject();
		for (int i = 1 + this.random.nextInt(2); i > 0; i--) {
			if (root.at(pick(this.pointers)) instanceof ObjectNode part) {
				part.setAll(
						Json.MAPPER.readTree(SchemaRepairsTests.json(pick(List.of("{'type':'any'}", "{'type':'OBJECT'}",
								"{'required':true}", "{'required':['a',1]}", "{'pattern':'('}", "{'pattern':'^b'}",
								"{'$ref':'#/gone'}", "{'nullable':'yes'}", "{'minItems':'1'}", "{'not':'a'}",
								"{'properties':{'a':'string'}}", "{'patternProperties':{'(':{},'^a':{'type':'null'}}}",
								"{'exclusiveMaximum':true,'maximum':1}", "{'items':[{'type':'null'}]}",
								"{'$ref':'#/$defs/N','$defs':{'N':{'type':'object'}}}"))))
							.asObject());
			}
		}
		return root.toString();
	}

	private String refusable(boolean endlessLoops) {
		this.draft = pick(List.of(2020, 2020, 2020, 7, 4));
		ObjectNode root = schema("", 1 + this.random.nextInt(3));
		String keyword = (this.draft != 2020) ? "definitions" : "$defs";
		ObjectNode definitions = root.putObject(keyword);
		List<String> defined = DEFINITIONS.subList(0, 1 + this.random.nextInt(3));
		defined.forEach((name) -> definitions.set(name, schema("/" + keyword + "/" + name, this.random.nextInt(3))));
		if (this.draft != 2020) {
			root.put("$schema", "http://json-schema.org/draft-0" + this.draft + "/schema#");
		}
		List<String> targets = this.pointers.stream().filter((pointer) -> root.at(pointer).isObject()).toList();
		for (ObjectNode reference : this.references) {
			String target = switch (this.random.nextInt(4)) {
				case 0 -> "";
				case 1 -> "/" + keyword + "/" + pick(defined);
				default -> pick(targets);
			};
			if (!endlessLoops && reachesInPlace(root.at(target), reference)) {
				continue;
			}
			this.links.put(reference, root.at(target));
			reference.put("$ref", "#" + target);
			if (this.draft == 2020 && !target.isEmpty() && this.random.nextInt(4) == 0) {
				String anchor = "n" + targets.indexOf(target);
				((ObjectNode) root.at(target)).put("$anchor", anchor);
				reference.put("$ref", "#" + anchor);
			}
		}
		return root.toString();
	}

	private boolean reachesInPlace(JsonNode from, JsonNode to) {
		List<JsonNode> next = new ArrayList<>();
		Stream.of("not", "if", "then", "else").filter(from::has).map(from::get).forEach(next::add);
		Stream.of("oneOf", "anyOf", "allOf", "dependentSchemas", "dependencies")
			.forEach((keyword) -> from.path(keyword).forEach(next::add));
		Stream.ofNullable(this.links.get(from)).forEach(next::add);
		return from == to || next.stream().anyMatch((node) -> reachesInPlace(node, to));
	}

	private ObjectNode schema(String pointer, int depth) {
		this.pointers.add(pointer);
		ObjectNode schema = JSON.objectNode();
		for (int i = this.random.nextInt(3); i >= 0; i--) {
			if (depth > 0 && this.random.nextInt(3) > 0) {
				addApplicator(schema, pointer, depth - 1);
			}
			else {
				addAssertion(schema);
			}
		}
		return schema;
	}

	private void addApplicator(ObjectNode schema, String pointer, int depth) {
		String keyword = pick(List.of("properties", "properties", "properties", "dependentSchemas", "oneOf", "oneOf",
				"anyOf", "allOf", "prefixItems", "not", "if", "items", "contains", "additionalProperties"));
		switch (keyword) {
			case "properties", "dependentSchemas" -> {
				String held = (this.draft != 2020 && !keyword.equals("properties")) ? "dependencies" : keyword;
				ObjectNode map = schema.putObject(held);
				names().forEach(
						(name) -> map.set(name, schema(pointer + "/" + held + "/" + name.replace("/", "~1"), depth)));
			}
			case "oneOf", "anyOf", "allOf", "prefixItems" -> {
				boolean oldTuple = keyword.equals("prefixItems") && this.draft != 2020;
				String held = oldTuple ? "items" : keyword;
				schema.putArray(held)
					.add(schema(pointer + "/" + held + "/0", depth))
					.add(schema(pointer + "/" + held + "/1", depth));
				if (oldTuple) {
					schema.set("additionalItems", schema(pointer + "/additionalItems", 0));
				}
			}
			case "if" ->
				List.of("if", "then", "else").forEach((part) -> schema.set(part, schema(pointer + "/" + part, depth)));
			default -> schema.set(keyword, schema(pointer + "/" + keyword, depth));
		}
		// The judge applies maxContains even in drafts that do not have it.
		if (keyword.equals("contains") && this.draft == 2020) {
			schema.put("maxContains", 1);
		}
	}

	private void addAssertion(ObjectNode schema) {
		switch (this.random.nextInt(11)) {
			case 0, 1 -> schema.put("type", pick(TYPES));
			case 2, 3 -> names().forEach(schema.putArray("required")::add);
			case 4, 5 -> this.references.add(schema);
			case 6 ->
				schema.put(pick(List.of("unevaluatedProperties", "unevaluatedItems", "additionalProperties")), false);
			case 7 -> schema.put(pick(List.of("minItems", "minProperties", "maxProperties")), this.random.nextInt(2));
			case 8 -> schema.set("const", value(1));
			case 9 -> schema.putArray("type").add("array").add("null");
			default -> {
				if (this.draft == 4) {
					schema.put("minimum", 1).put("exclusiveMinimum", this.random.nextBoolean());
				}
				else {
					schema.put("exclusiveMinimum", 1);
				}
			}
		}
	}

	// Uses many keywords, and breaks none of Gemini's rules.
	String acceptable() {
		ObjectNode root = acceptableObject(3);
		ObjectNode definitions = root.putObject("$defs");
		DEFINITIONS.forEach((name) -> definitions.set(name, acceptableObject(2).put("$anchor", name)));
		return root.toString();
	}

	private ObjectNode acceptableObject(int depth) {
		ObjectNode schema = JSON.objectNode();
		ObjectNode properties = schema.putObject("properties");
		ArrayNode required = schema.put("type", "object").putArray("required");
		for (String name : names()) {
			if (this.random.nextInt(3) == 0) {
				properties.set(name, reference());
			}
			else {
				properties.set(name, acceptable(depth - 1));
				required.add(name);
			}
		}
		return schema;
	}

	private JsonNode acceptable(int depth) {
		ObjectNode schema = JSON.objectNode();
		return switch (this.random.nextInt((depth > 0) ? 8 : 4)) {
			case 0 -> JSON.booleanNode(this.random.nextBoolean());
			case 1 -> schema.set(pick(List.of("const", "default", "x-extension")), anything(3));
			case 2 -> schema.set(pick(List.of("enum", "examples")), JSON.arrayNode().add(anything(2)).addNull());
			case 3 -> schema.put("type", "array").set("items", reference());
			case 4 -> acceptableObject(depth);
			case 5 -> schema.set(pick(List.of("not", "if", "additionalProperties", "items")), acceptable(depth - 1));
			default -> schema.set(pick(List.of("oneOf", "anyOf", "allOf", "prefixItems")),
					JSON.arrayNode().add(acceptable(depth - 1)).add(acceptable(depth - 1)));
		};
	}

	private ObjectNode reference() {
		return JSON.objectNode().put("$ref", pick(List.of("#", "#A", "#/$defs/B", "#/$defs/%43"))).put("title", "T");
	}

	// Any JSON, with keywords in all the wrong places.
	JsonNode anything(int depth) {
		int kind = this.random.nextInt((depth > 0) ? 7 : 2);
		if (kind == 0) {
			return value(0);
		}
		if (kind == 1) {
			return JSON.stringNode(pick(List.of("#", "#a", "#/$defs/a", "#/properties/a", "#/items/0", "#/properties",
					"#/not", "#/%", "a", "a#/not", "urn:a", "", "object", "ARRAY", "any",
					"http://json-schema.org/draft-04/schema#", "http://json-schema.org/draft-07/schema#")));
		}
		if (kind == 2) {
			return JSON.arrayNode()
				.addAll(Stream.generate(() -> anything(depth - 1)).limit(this.random.nextInt(3)).toList());
		}
		ObjectNode object = JSON.objectNode();
		for (int i = this.random.nextInt(6); i > 0; i--) {
			String key = pick(List.of("a", "a", "$ref", "$ref", "$defs", "definitions", "$id", "id", "$anchor",
					"$schema", "$dynamicRef", "type", "properties", "properties", "required", "items", "prefixItems",
					"additionalItems", "additionalProperties", "unevaluatedProperties", "oneOf", "anyOf", "not", "if",
					"dependencies", "exclusiveMinimum", "minimum", "minItems", "enum", "default"));
			object.set(key, anything(key.matches("\\$(ref|id|anchor|schema)") ? this.random.nextInt(2) : depth - 1));
		}
		return object;
	}

	List<JsonNode> values(int count) {
		return Stream.generate(() -> value(3)).limit(count).toList();
	}

	private JsonNode value(int depth) {
		return switch (this.random.nextInt((depth > 0) ? 9 : 4)) {
			case 0 -> JSON.nullNode();
			case 1 -> JSON.stringNode("a");
			case 2 -> JSON.booleanNode(this.random.nextBoolean());
			case 3 -> JSON.numberNode(this.random.nextInt(3));
			case 4, 5 ->
				JSON.arrayNode().addAll(Stream.generate(() -> value(depth - 1)).limit(this.random.nextInt(4)).toList());
			default -> {
				ObjectNode object = JSON.objectNode();
				NAMES.stream()
					.filter((name) -> this.random.nextBoolean())
					.forEach((name) -> object.set(name, value(depth - 1)));
				yield object;
			}
		};
	}

	private List<String> names() {
		return Stream.of(pick(NAMES), pick(NAMES)).distinct().toList();
	}

	private <T> T pick(List<T> options) {
		return options.get(this.random.nextInt(options.size()));
	}

}
