package dev.geminitools.internal.schema;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import org.jspecify.annotations.Nullable;

/**
 * Groups the subschemas that can apply to one and the same value: those joined by
 * branches and references, and the like-named members of those.
 */
public final class SameInstanceGroups {

	private final Map<SchemaNode, Group> groups = new HashMap<>();

	public SameInstanceGroups(List<SchemaNode> nodes) {
		Deque<List<SchemaNode>> pairs = new ArrayDeque<>();
		for (SchemaNode node : nodes) {
			Group group = new Group();
			this.groups.put(node, group);
			for (SchemaNode next : Loops.withTarget(node, node.children())) {
				if (next == node.target() || Keywords.IN_PLACE.contains(next.keyword())) {
					pairs.add(List.of(node, next));
				}
				else if (Keywords.constrains(next.keyword())) {
					group.members.put(next.keyword() + "/" + next.key(), next);
				}
			}
		}
		while (!pairs.isEmpty()) {
			List<SchemaNode> pair = pairs.remove();
			merge(groupOf(pair.get(0)), groupOf(pair.get(1)), pairs);
		}
	}

	// The lighter group moves into the heavier, which keeps all merging near linear time.
	private static void merge(Group one, Group other, Deque<List<SchemaNode>> pairs) {
		if (one.weight < other.weight) {
			merge(other, one, pairs);
		}
		else if (one != other) {
			other.mergedInto = one;
			one.weight += other.weight;
			other.members.forEach((name, member) -> {
				SchemaNode namesake = one.members.putIfAbsent(name, member);
				if (namesake != null) {
					pairs.add(List.of(namesake, member));
				}
			});
		}
	}

	public Group groupOf(SchemaNode node) {
		Group group = Objects.requireNonNull(this.groups.get(node));
		while (group.mergedInto != null) {
			group = group.mergedInto;
		}
		return group;
	}

	public static final class Group {

		private final Map<String, SchemaNode> members = new HashMap<>();

		private @Nullable Group mergedInto;

		private int weight = 1;

		boolean declares(String property) {
			return this.members.containsKey("properties/" + property);
		}

	}

}
