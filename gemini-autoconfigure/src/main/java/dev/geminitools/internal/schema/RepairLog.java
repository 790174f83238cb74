package dev.geminitools.internal.schema;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

import dev.geminitools.error.GeminiSchemaException;

/**
 * The repairs made to one schema.
 */
public final class RepairLog {

	// Many repairs beneath very long keys would otherwise take quadratic memory.
	private static final int MAX_LENGTH = 32_000_000;

	private final Set<Repair> repairs = new LinkedHashSet<>();

	private int changes;

	private long length;

	public void add(String rule, Location location, String description, boolean loosens) {
		String pointer = location.pointer();
		this.length += pointer.length() + description.length();
		if (this.length > MAX_LENGTH) {
			throw new GeminiSchemaException(
					"needs so many repairs that their report passes the limit of " + MAX_LENGTH + " characters");
		}
		this.changes++;
		this.repairs.add(new Repair(rule, pointer, description, loosens));
	}

	public int changes() {
		return this.changes;
	}

	public List<Repair> repairs() {
		return List.copyOf(this.repairs);
	}

	public record Repair(String rule, String pointer, String description, boolean loosens) {
	}

}
