package dev.geminitools.internal.validation;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

import com.networknt.schema.path.NodePath;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Replacements and removals in a value, applied by copying only the containers above
 * them.
 */
final class Edits {

	private final Map<NodePath, JsonNode> replacements = new HashMap<>();

	private final Set<NodePath> removals = new HashSet<>();

	private final Set<NodePath> ancestors = new HashSet<>();

	private final LongConsumer budget;

	Edits(LongConsumer budget) {
		this.budget = budget;
	}

	void replace(NodePath at, JsonNode value) {
		this.replacements.putIfAbsent(at, value);
		addAncestors(at);
	}

	void remove(NodePath at) {
		this.removals.add(at);
		addAncestors(at);
	}

	private void addAncestors(NodePath at) {
		NodePath parent = at.getParent();
		while (parent != null && this.ancestors.add(parent)) {
			parent = parent.getParent();
		}
	}

	boolean isEmpty() {
		return this.replacements.isEmpty() && this.removals.isEmpty();
	}

	Set<NodePath> removals() {
		return this.removals;
	}

	JsonNode applyTo(JsonNode value, NodePath at) {
		if (this.replacements.containsKey(at) || !this.ancestors.contains(at)) {
			return this.replacements.getOrDefault(at, value);
		}
		this.budget.accept(100 + (value.isArray() ? 8L : 50L) * value.size());
		if (value.isArray()) {
			ArrayNode copy = JsonNodeFactory.instance.arrayNode(value.size());
			value.forEach((element) -> copy.add(applyTo(element, at.append(copy.size()))));
			return copy;
		}
		ObjectNode copy = JsonNodeFactory.instance.objectNode();
		value.forEachEntry((name, member) -> {
			if (!this.removals.contains(at.append(name))) {
				copy.set(name, applyTo(member, at.append(name)));
			}
		});
		return copy;
	}

	// Whether "other" makes every change to "original" that "one" makes.
	static boolean isPartOf(JsonNode original, JsonNode one, JsonNode other) {
		if (one.equals(original) || one.equals(other)) {
			return true;
		}
		if (!one.isContainer() || one.getNodeType() != other.getNodeType()) {
			return false;
		}

		JsonNode before = original.isContainer() ? original : Mender.parse(original);
		return before.isArray()
				? IntStream.range(0, before.size())
					.allMatch((index) -> isPartOf(before.path(index), one.path(index), other.path(index)))
				: before.propertyNames()
					.stream()
					.allMatch((name) -> isPartOf(before.path(name), one.path(name), other.path(name)));
	}

}
