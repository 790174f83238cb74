package dev.geminitools.internal.binding;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

import org.jspecify.annotations.Nullable;

import dev.geminitools.internal.binding.Constraints.Broken;

/**
 * What is wrong with one value, in a few lines for the model. Each fault is told once.
 */
final class ViolationLines {

	private static final int MAX_LINES = 10;

	private final Set<String> lines = new LinkedHashSet<>();

	private final Set<Object> reported = new HashSet<>();

	static String line(String pointer, String reason) {
		return (pointer.isEmpty() ? "top level" : pointer) + ": " + reason;
	}

	void add(String pointer, String reason) {
		this.lines.add(line(pointer, reason));
	}

	void add(BindingException failure) {
		this.lines.add(failure.violation());
	}

	// The function gives the pointer of a property or a parameter, or null to skip its
	// faults.
	void add(List<Broken> broken, String pointer, Function<Object, @Nullable String> members) {
		for (Broken constraint : broken) {
			String place = (constraint.member() != null) ? members.apply(constraint.member()) : pointer;
			if (place != null && this.reported.add(constraint.identity())) {
				add(place + constraint.rest(), constraint.message());
			}
		}
	}

	// Keeps a fault out of the lines, also when a cascade from an enclosing bean reports
	// it again.
	void ignore(Broken constraint) {
		this.reported.add(constraint.identity());
	}

	List<String> toList() {
		List<String> lines = new ArrayList<>(this.lines.stream().limit(MAX_LINES).toList());
		if (this.lines.size() > MAX_LINES) {
			lines.add("and " + (this.lines.size() - MAX_LINES) + " more");
		}
		return lines;
	}

}
