package dev.geminitools.internal.validation;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.PatternSyntaxException;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Translates a schema of any draft into a {@link SchemaCheckGraph}, leaving out what is
 * malformed or cannot be resolved.
 */
final class SchemaCheckTranslator {

	private static final Set<String> TYPES = Set.of("array", "boolean", "integer", "null", "number", "object",
			"string");

	/** Dynamic references need a copy of their target for each scope that reaches it. */
	private static final int MAX_SCOPES_PER_TARGET = 32;

	private final JsonNode root;

	private final Set<String> skippedRules;

	private final SchemaCheckReferences references;

	private final SchemaCheckLoosening loosening = new SchemaCheckLoosening();

	private final Set<String> unusableParts = new LinkedHashSet<>();

	private final List<Source> targets = new ArrayList<>();

	private final IdentityHashMap<JsonNode, Map<Map<String, JsonNode>, Integer>> targetIndexes = new IdentityHashMap<>();

	SchemaCheckTranslator(JsonNode root, Set<String> skippedRules) {
		this.root = root;
		this.skippedRules = skippedRules;
		this.references = new SchemaCheckReferences(root);
	}

	SchemaCheckGraph translate() {
		indexOf(new Source(this.root, "#", Map.of()));
		List<ObjectNode> definitions = new ArrayList<>();
		while (definitions.size() < this.targets.size()) {
			definitions.add(translate(this.targets.get(definitions.size())));
		}
		SchemaCheckGraph graph = new SchemaCheckGraph(definitions);
		this.loosening.cutLoops(graph,
				(index) -> this.unusableParts.add("a reference loop through " + this.targets.get(index).path()));
		new SchemaCheckEndlessLoops(graph).open((schema, name) -> {
			this.unusableParts.add("the requirement of " + SchemaCheckMessages.quote(name)
					+ ", through which an object requires itself");
			this.loosening.mark(schema);
		});
		this.loosening.spread(graph);
		return graph;
	}

	Set<String> unusableParts() {
		return this.unusableParts;
	}

	private int indexOf(Source target) {
		Map<Map<String, JsonNode>, Integer> scopes = this.targetIndexes.computeIfAbsent(target.node(),
				(node) -> new HashMap<>());
		if (!scopes.containsKey(target.scope()) && scopes.size() < MAX_SCOPES_PER_TARGET) {
			scopes.put(target.scope(), this.targets.size());
			this.targets.add(target);
		}
		return scopes.getOrDefault(target.scope(), -1);
	}

	private ObjectNode translate(Source outer) {
		JsonNode schema = outer.node();
		ObjectNode result = JsonNodeFactory.instance.objectNode();
		if (schema.isBoolean()) {
			return schema.booleanValue() ? result : result.put(SchemaCheckGraph.NEVER, true);
		}
		if (!schema.isObject()) {
			leaveOut(outer, result);
			return result;
		}
		Source source = outer.entering(this.references.dynamicAnchorsAround(schema));
		int draft = this.references.draft(schema);
		boolean onlyReference = draft <= 7 && schema.has("$ref");
		for (String keyword : onlyReference ? List.of("$ref") : schema.propertyNames()) {
			if (draft >= firstDraftWith(keyword) && !translate(keyword, source, result)) {
				leaveOut(source.child(keyword), result);
			}
		}
		if (result.path("patternProperties").size() < schema.path("patternProperties").size()) {
			result.remove("additionalProperties");
		}
		return schema.path("nullable").booleanValue(false) ? orNull(result) : result;
	}

	private static int firstDraftWith(String keyword) {
		return switch (keyword) {
			case "const", "contains", "propertyNames" -> 6;
			case "if", "then", "else" -> 7;
			case "$recursiveRef", "dependentRequired", "dependentSchemas", "maxContains", "minContains",
					"unevaluatedItems", "unevaluatedProperties" ->
				2019;
			case "$dynamicRef", "prefixItems" -> 2020;
			default -> 0;
		};
	}

	// Translate one keyword, and return whether it is usable.
	private boolean translate(String keyword, Source schema, ObjectNode result) {
		Source source = schema.child(keyword);
		JsonNode value = source.node();
		return switch (keyword) {
			case "type" -> type(value, result);
			case "const" -> copyIf(true, keyword, value, result);
			case "enum" -> copyIf(value.isArray(), keyword, value, result);
			case "required" -> copyIf(isNames(value), keyword, value, result);
			case "uniqueItems" -> copyIf(value.isBoolean(), keyword, value, result);
			case "pattern" -> copyIf(value.isString() && isUsable(value.stringValue()), keyword, value, result);
			case "multipleOf" -> copyIf(SchemaCheckAssertions.isFinite(value) && value.decimalValue().signum() > 0,
					keyword, value, result);
			case "minimum" -> bound(keyword, "exclusiveMinimum", schema.node(), result);
			case "maximum" -> bound(keyword, "exclusiveMaximum", schema.node(), result);
			case "exclusiveMinimum", "exclusiveMaximum" ->
				value.isBoolean() || copyIf(SchemaCheckAssertions.isFinite(value), keyword, value, result);
			case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties", "minContains",
					"maxContains" ->
				count(keyword, value, result);
			case "additionalProperties", "contains", "else", "if", "not", "propertyNames", "then" ->
				copyIf(true, keyword, translate(source), result);
			case "unevaluatedItems", "unevaluatedProperties" ->
				copyIf(!this.skippedRules.contains(SchemaCheckLimitException.UNEVALUATED), keyword, translate(source),
						result);
			case "allOf", "anyOf", "oneOf", "prefixItems" -> list(keyword, source, result);
			case "items" -> items(schema, result);
			case "properties", "patternProperties", "dependencies", "dependentRequired", "dependentSchemas" ->
				named(keyword, source, result);
			case "$ref", "$dynamicRef", "$recursiveRef" ->
				value.isString() && reference(keyword, value.stringValue(), schema, result);
			default -> true;
		};
	}

	private static boolean copyIf(boolean usable, String keyword, JsonNode value, ObjectNode result) {
		if (usable) {
			result.set(keyword, value);
		}
		return usable;
	}

	private static boolean type(JsonNode value, ObjectNode result) {
		ArrayNode types = result.arrayNode();
		for (JsonNode type : value.isArray() ? value : List.of(value)) {
			// Schemas written for Gemini's older field spell their types in capitals.
			String name = type.stringValue("").toLowerCase(Locale.ROOT);
			if (!TYPES.contains(name)) {
				return false;
			}
			types.add(name);
		}
		return copyIf(!types.isEmpty(), "type", types, result);
	}

	private static boolean bound(String keyword, String exclusive, JsonNode schema, ObjectNode result) {
		JsonNode value = schema.path(keyword);
		return copyIf(SchemaCheckAssertions.isFinite(value),
				schema.path(exclusive).booleanValue(false) ? exclusive : keyword, value, result);
	}

	private static boolean count(String keyword, JsonNode value, ObjectNode result) {
		if (!SchemaCheckAssertions.isInteger(value) || value.decimalValue().signum() < 0) {
			return false;
		}
		// No Java string or collection is longer than this.
		result.put(keyword, value.decimalValue().min(BigDecimal.valueOf(Integer.MAX_VALUE)).intValue());
		return true;
	}

	private static boolean isNames(JsonNode value) {
		return value.isArray() && value.valueStream().allMatch(JsonNode::isString);
	}

	private boolean isUsable(String pattern) {
		try {
			new SchemaCheckPattern(pattern);
			return !this.skippedRules.contains(SchemaCheckPattern.rule(pattern));
		}
		catch (PatternSyntaxException ex) {
			return false;
		}
	}

	private boolean list(String keyword, Source source, ObjectNode result) {
		if (!source.node().isArray()) {
			return false;
		}
		for (int index = 0; index < source.node().size(); index++) {
			result.withArrayProperty(keyword).add(translate(source.child(index)));
		}
		return !source.node().isEmpty() || !keyword.endsWith("Of");
	}

	private boolean items(Source schema, ObjectNode result) {
		JsonNode prefix = schema.node().path("prefixItems");
		boolean readsPrefix = this.references.draft(schema.node()) >= firstDraftWith("prefixItems");
		boolean tuple = schema.node().path("items").isArray();
		if (!prefix.isMissingNode() && (tuple ? readsPrefix : !(readsPrefix && prefix.isArray()))) {
			// Which elements it is meant for is in doubt.
			return false;
		}
		String rest = tuple ? "additionalItems" : "items";
		if (schema.node().has(rest)) {
			result.set("items", translate(schema.child(rest)));
		}
		return !tuple || list("prefixItems", schema.child("items"), result);
	}

	private boolean named(String keyword, Source source, ObjectNode result) {
		for (String name : source.node().propertyNames()) {
			Source entry = source.child(name);
			if (keyword.equals("patternProperties") && !isUsable(name)) {
				leaveOut(entry, result);
			}
			else if (!keyword.startsWith("dependen")) {
				result.withObjectProperty(keyword).set(name, translate(entry));
			}
			else if (isNames(entry.node())) {
				result.withObjectProperty("dependentRequired").set(name, entry.node());
			}
			else {
				result.withObjectProperty("dependentSchemas").set(name, translate(entry));
			}
		}
		return source.node().isObject();
	}

	private boolean reference(String keyword, String reference, Source schema, ObjectNode result) {
		JsonNode target = this.references.resolve(schema.node(), reference);
		if (target == null) {
			return false;
		}
		if (!keyword.equals("$ref")) {
			String anchor = SchemaCheckReferences.fragment(reference);
			if (target.equals(this.references.dynamicAnchorsAround(target).get(anchor))) {
				target = schema.scope().getOrDefault(anchor, target);
			}
		}
		int index = indexOf(new Source(target, reference, schema.scope()));
		if (index >= 0) {
			result.withArrayProperty(SchemaCheckGraph.REFERENCES).add(index);
		}
		return index >= 0;
	}

	private static ObjectNode orNull(ObjectNode schema) {
		ObjectNode union = schema.objectNode().put(SchemaCheckGraph.NULLABLE, true);
		union.putArray("anyOf").add(schema).addObject().putArray("type").add("null");
		return union;
	}

	private void leaveOut(Source part, ObjectNode result) {
		this.unusableParts.add(part.path() + " (" + SchemaCheckMessages.abbreviate(part.node().toString()) + ")");
		this.loosening.mark(result);
	}

	/** A part of the original, with the outermost dynamic anchors on the way to it. */
	private record Source(JsonNode node, String path, Map<String, JsonNode> scope) {

		Source child(String name) {
			return new Source(this.node.path(name), this.path + "/" + name, this.scope);
		}

		Source child(int index) {
			return new Source(this.node.path(index), this.path + "/" + index, this.scope);
		}

		Source entering(Map<String, JsonNode> anchors) {
			if (anchors.isEmpty()) {
				return this;
			}
			Map<String, JsonNode> merged = new HashMap<>(anchors);
			merged.putAll(this.scope);
			return new Source(this.node, this.path, merged);
		}

	}

}
