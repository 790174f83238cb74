package dev.geminitools.internal.binding;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The named parts of one schema. A part that is used once is written in its place, and
 * any other under {@code $defs}.
 */
final class Definitions {

	private static final String REF = "$ref";

	private final Map<Object, Definition> byKey = new HashMap<>();

	private final List<Definition> all = new ArrayList<>();

	// Until the schema is finished, a reference holds its definition's number.
	ObjectNode refer(Object key, JavaType type, Supplier<ObjectNode> describe) {
		Definition definition = this.byKey.get(key);
		if (definition == null) {
			definition = new Definition(this.all.size(), nameOf(type));
			// The definition is registered before it is described, so that a type may
			// contain itself.
			this.byKey.put(key, definition);
			this.all.add(definition);
			definition.schema = describe.get();
		}
		definition.uses++;
		return ScalarSchemas.any().put(REF, definition.number);
	}

	private static String nameOf(JavaType type) {
		Class<?> raw = type.getRawClass();
		return IntStream.range(0, Math.min(raw.getTypeParameters().length, type.containedTypeCount()))
			.mapToObj((index) -> "_" + type.containedType(index).getRawClass().getSimpleName())
			.collect(Collectors.joining("", raw.getSimpleName(), ""))
			.replaceAll("\\W", "_");
	}

	String finish(ObjectNode root) {
		ObjectNode schema = ScalarSchemas.any().put("$schema", "https://json-schema.org/draft/2020-12/schema");
		schema.setAll(root);
		Definition whole = target(schema);
		if (whole != null) {
			whole.pointer = "#";
			inline(schema, whole);
		}
		ObjectNode shared = ScalarSchemas.any();
		resolve(schema, shared);
		if (!shared.isEmpty()) {
			schema.set("$defs", shared);
		}
		return schema.toString();
	}

	private void resolve(JsonNode node, ObjectNode shared) {
		Definition definition = target(node);
		while (definition != null && definition.uses == 1 && definition.pointer == null) {
			inline((ObjectNode) node, definition);
			definition = target(node);
		}
		if (definition != null) {
			((ObjectNode) node).put(REF, pointerTo(definition, shared));
		}
		node.forEach((child) -> resolve(child, shared));
	}

	private String pointerTo(Definition definition, ObjectNode shared) {
		String pointer = definition.pointer;
		if (pointer == null) {
			String name = definition.name;
			for (int suffix = 2; shared.has(name); suffix++) {
				name = definition.name + "_" + suffix;
			}
			pointer = "#/$defs/" + name;
			definition.pointer = pointer;
			shared.set(name, definition.schema);
			resolve(definition.schema, shared);
		}
		return pointer;
	}

	private @Nullable Definition target(JsonNode node) {
		return node.path(REF).isInt() ? this.all.get(node.get(REF).intValue()) : null;
	}

	// A keyword beside the reference wins over the same keyword in the definition.
	private static void inline(ObjectNode reference, Definition definition) {
		reference.remove(REF);
		definition.schema.forEachEntry(reference::putIfAbsent);
	}

	private static final class Definition {

		private final int number;

		private final String name;

		private ObjectNode schema = ScalarSchemas.any();

		private int uses;

		private @Nullable String pointer;

		Definition(int number, String name) {
			this.number = number;
			this.name = name;
		}

	}

}
