package dev.geminitools.internal.validation;

import com.networknt.schema.Schema;
import com.networknt.schema.path.NodePath;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The key under which work on one value is remembered. Values are compared by identity,
 * because hashing a tree costs as much as checking it.
 *
 * @param schema the schema that was applied
 * @param value the value it was applied to
 * @param at where the value is
 */
record SchemaCheckVisit(Schema schema, JsonNode value, NodePath at) {

	@Override
	@SuppressWarnings("ReferenceEquality")
	public boolean equals(@Nullable Object other) {
		return other instanceof SchemaCheckVisit visit && this.schema == visit.schema && this.value == visit.value
				&& this.at.equals(visit.at);
	}

	@Override
	public int hashCode() {
		return 31 * (31 * System.identityHashCode(this.schema) + System.identityHashCode(this.value))
				+ this.at.hashCode();
	}

}
