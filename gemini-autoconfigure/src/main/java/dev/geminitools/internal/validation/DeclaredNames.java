package dev.geminitools.internal.validation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.google.common.base.Equivalence;
import com.networknt.schema.path.NodePath;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.schema.EcmaPattern;

/**
 * Knows which properties the schema declares at each place in one value.
 */
final class DeclaredNames {

	private final LinkedSchema schema;

	private final Map<NodePath, List<JsonNode>> schemas = new HashMap<>();

	// Shared by the places that the same schemas describe, such as an array's elements.
	private final Map<List<Equivalence.Wrapper<JsonNode>>, List<JsonNode>> describing = new HashMap<>();

	private final IdentityHashMap<List<JsonNode>, Set<String>> names = new IdentityHashMap<>();

	DeclaredNames(LinkedSchema schema) {
		this.schema = schema;
	}

	boolean isDeclared(NodePath property) {
		return property.getParent() != null && property.getElement(-1) instanceof String name
				&& at(property.getParent()).contains(name);
	}

	boolean takesNull(NodePath property) {
		return schemasAt(property).stream()
			.flatMap((schema) -> schema.path("type").valueStream())
			.anyMatch((type) -> "null".equals(type.stringValue("")));
	}

	Set<String> at(NodePath object) {
		return this.names.computeIfAbsent(schemasAt(object),
				(schemas) -> schemas.stream()
					.flatMap((schema) -> schema.path("properties").propertyNames().stream())
					.collect(Collectors.toCollection(LinkedHashSet::new)));
	}

	// Every schema that may describe the value at a place.
	private List<JsonNode> schemasAt(NodePath at) {
		List<JsonNode> found = this.schemas.get(at);
		if (found == null) {
			List<JsonNode> direct = (at.getParent() != null) ? schemasAt(at.getParent()).stream()
				.flatMap((parent) -> schemasOfMember(parent, at.getElement(-1)))
				.toList() : List.of(this.schema.definitions().get(0));
			found = this.describing.computeIfAbsent(direct.stream().map(Equivalence.identity()::wrap).toList(),
					(key) -> this.schema.describing(direct));
			this.schemas.put(at, found);
		}
		return found;
	}

	private static Stream<JsonNode> schemasOfMember(JsonNode parent, Object key) {
		if (key instanceof Integer index) {
			return parent.path("prefixItems")
				.optional(index)
				.or(() -> parent.optional("items"))
				.or(() -> parent.optional("unevaluatedItems"))
				.stream();
		}
		List<JsonNode> naming = schemasNaming(parent, key.toString());
		return naming.isEmpty()
				? parent.optional("additionalProperties").or(() -> parent.optional("unevaluatedProperties")).stream()
				: naming.stream();
	}

	// The subschemas under "properties" and "patternProperties" that apply to a name.
	static List<JsonNode> schemasNaming(JsonNode parent, String name) {
		List<JsonNode> found = new ArrayList<>();
		parent.path("properties").optional(name).ifPresent(found::add);
		parent.path("patternProperties").forEachEntry((pattern, schema) -> {
			if (EcmaPattern.of(pattern).matches(name)) {
				found.add(schema);
			}
		});
		return found;
	}

}
