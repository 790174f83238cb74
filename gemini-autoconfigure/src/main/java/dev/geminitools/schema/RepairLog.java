package dev.geminitools.schema;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

import dev.geminitools.error.GeminiSchemaException;

/**
 * The repairs made to one schema.
 */
final class RepairLog {

	// Many repairs beneath very long keys would otherwise take quadratic memory.
	static final int MAX_LENGTH = 32_000_000;

	private final Set<SchemaRepair> repairs = new LinkedHashSet<>();

	private int changes;

	private long length;

	void add(String rule, Location location, String description, boolean loosens) {
		String pointer = location.pointer();
		this.length += pointer.length() + description.length();
		if (this.length > MAX_LENGTH) {
			throw new GeminiSchemaException(
					"needs so many repairs that their report passes the limit of " + MAX_LENGTH + " characters");
		}
		this.changes++;
		this.repairs.add(new SchemaRepair(rule, pointer, description, loosens));
	}

	int changes() {
		return this.changes;
	}

	List<SchemaRepair> repairs() {
		return List.copyOf(this.repairs);
	}

}
