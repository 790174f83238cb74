package dev.geminitools.internal.validation;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import com.google.common.collect.Sets;
import com.networknt.schema.path.NodePath;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

import dev.geminitools.internal.validation.Fault.Branch;

/**
 * Words faults as a few short lines that tell the model what to change.
 */
final class FaultMessages {

	private static final int MAX_LINES = 10;

	private static final int MAX_VALUE_LENGTH = 80;

	private static final int MAX_LIST_LENGTH = 300;

	private final DeclaredNames names;

	private final boolean offersNull;

	private final Set<String> lines = new LinkedHashSet<>();

	private final Set<Object> seen = Sets.newIdentityHashSet();

	private FaultMessages(DeclaredNames names, boolean offersNull) {
		this.offersNull = offersNull;
		this.names = names;
	}

	static List<String> describe(List<Fault> found, DeclaredNames names, boolean offersNull) {
		FaultMessages messages = new FaultMessages(names, offersNull);
		messages.addAll(found);
		Stream<String> first = messages.lines.stream().limit(MAX_LINES);
		return ((messages.lines.size() > MAX_LINES) ? Stream.concat(first, Stream.of("and more")) : first).toList();
	}

	private static String abbreviate(String text) {
		return abbreviate(text, MAX_VALUE_LENGTH);
	}

	private static String abbreviate(String text, int length) {
		if (text.length() <= length) {
			return text;
		}
		return text.substring(0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length) + "...";
	}

	private void addAll(List<Fault> found) {
		for (Fault fault : found) {
			if (this.lines.size() > MAX_LINES || !this.seen.add(fault.error())) {
				continue;
			}
			if (fault.branches().isEmpty()) {
				add(fault.keyword().equals("required") ? fault.at().append(fault.error().getProperty()) : fault.at(),
						complaint(fault));
			}
			else {
				addUnion(fault);
			}
		}
	}

	private void add(NodePath at, String complaint) {
		this.lines.add(line(at, complaint));
	}

	static String line(NodePath at, String complaint) {
		return abbreviate((at.getParent() != null) ? at.toString() : "top level", MAX_LIST_LENGTH) + ": " + complaint;
	}

	static String tooLongForPattern(NodePath at, JsonNode pattern) {
		return line(at, "is too long to check against the pattern " + abbreviate(pattern.toString(), MAX_LIST_LENGTH));
	}

	// Speak only of the branch that the value was evidently meant for.
	private void addUnion(Fault union) {
		NodePath at = union.at();
		List<Branch> all = alternatives(union);
		List<Branch> ofKind = all.stream().filter((branch) -> branch.fitsKind(at)).toList();
		List<Branch> meant = ofKind.stream().filter((branch) -> branch.tag(at).isEmpty()).toList();
		if (ofKind.isEmpty()) {
			addChoice(union, mismatches(all, at));
		}
		else if (meant.isEmpty()) {
			Fault tag = ofKind.get(0).tag(at).orElseThrow();
			addChoice(tag, mismatches(ofKind, tag.at()));
		}
		else if (meant.size() == 1) {
			addAll(meant.get(0).faults());
		}
		else if (meant.stream().allMatch((branch) -> lacksOnlyProperties(branch, at))) {
			add(at, "needs " + list(meant.stream().map(FaultMessages::missingNames).toList(), ", or "));
		}
		else {
			add(at, "fits none of its " + all.size() + " alternatives; the closest one needs the following");
			addAll(meant.stream()
				.min(Comparator.comparingInt((branch) -> branch.faults().size()))
				.orElseThrow()
				.faults());
		}
	}

	// The branches of a union, with nested unions flattened.
	private static List<Branch> alternatives(Fault union) {
		List<Branch> found = new ArrayList<>();
		addAlternatives(union, Sets.newIdentityHashSet(), found);
		return found;
	}

	private static void addAlternatives(Fault union, Set<Object> visited, List<Branch> found) {
		for (Branch branch : union.branches()) {
			Fault first = branch.faults().get(0);
			if (branch.faults().size() > 1 || first.branches().isEmpty() || !first.at().equals(union.at())) {
				found.add(branch);
			}
			else if (visited.add(first.error())) {
				addAlternatives(first, visited, found);
			}
		}
	}

	// Each branch's mismatch at a place. One of "const" or "enum" is preferred to one of
	// "type", since it says more.
	private static List<Fault> mismatches(List<Branch> branches, NodePath at) {
		return branches.stream()
			.flatMap((branch) -> branch.faults()
				.stream()
				.filter((fault) -> fault.isMismatch() && fault.at().equals(at))
				.min(Comparator.comparing((fault) -> fault.keyword().equals("type")))
				.stream())
			.toList();
	}

	private void addChoice(Fault fault, List<Fault> mismatches) {
		add(fault.at(), mismatches.isEmpty() ? "is not allowed" : expected(mismatches) + actual(fault));
	}

	private static boolean lacksOnlyProperties(Branch branch, NodePath at) {
		return branch.faults()
			.stream()
			.allMatch((fault) -> fault.keyword().equals("required") && fault.at().equals(at));
	}

	private static String missingNames(Branch branch) {
		return list(branch.faults().stream().map((fault) -> quote(fault.error().getProperty())).toList(), " and ");
	}

	private String complaint(Fault fault) {
		String rule = abbreviate(fault.rule().toString(), MAX_LIST_LENGTH);
		return switch (fault.keyword()) {
			case "required" -> "is required but missing"
					+ ((this.offersNull && this.names.takesNull(fault.at().append(fault.error().getProperty())))
							? " (null is allowed if you have no value for it)" : "");
			case LinkedSchema.NEVER -> "is not allowed" + knownNames(fault.at());
			case "type", "const", "enum" -> expected(List.of(fault)) + actual(fault);
			case "minimum" -> "must be at least " + rule + actual(fault);
			case "maximum" -> "must be at most " + rule + actual(fault);
			case "exclusiveMinimum" -> "must be greater than " + rule + actual(fault);
			case "exclusiveMaximum" -> "must be less than " + rule + actual(fault);
			case "multipleOf" -> "must be a multiple of " + rule + actual(fault);
			case "pattern" -> "must match the pattern " + rule + actual(fault);
			case "$ref" -> "must be a valid JSON Schema: " + rule;
			case "uniqueItems" -> "must not hold duplicates" + actual(fault);
			case "oneOf" -> "must fit exactly one of its alternatives, but fits several" + actual(fault);
			case "not" -> "has a form that the schema rules out with \"not\"" + actual(fault);
			case "propertyNames" -> "must not have a property named " + quote(fault.error().getProperty());
			default -> abbreviate(withoutSchema(fault), MAX_LIST_LENGTH) + actual(fault);
		};
	}

	// networknt's message for "contains" would quote the LinkedSchema, which the model
	// has never seen.
	private static String withoutSchema(Fault fault) {
		return fault.error()
			.getMessage()
			.replaceFirst("(?s) that passes these validations.*", " that fits \"contains\"");
	}

	private String knownNames(NodePath at) {
		if (at.getParent() == null || !(at.getElement(-1) instanceof String name)) {
			return "";
		}
		Set<String> names = this.names.at(at.getParent());
		return (names.isEmpty() || names.contains(name)) ? ""
				: "; the properties are " + list(names.stream().map(FaultMessages::quote).toList(), ", ");
	}

	private static String expected(List<Fault> mismatches) {
		List<String> options = new ArrayList<>();
		for (Fault fault : mismatches) {
			for (JsonNode option : fault.keyword().equals("const") ? List.of(fault.rule()) : fault.rule()) {
				options.add(fault.keyword().equals("type") ? withArticle(option.stringValue()) : option.toString());
			}
		}
		return options.isEmpty() ? "has no allowed value" : "must be " + list(options, " or ");
	}

	private static String withArticle(String type) {
		return switch (type) {
			case "null" -> type;
			case "array", "integer", "object" -> "an " + type;
			default -> "a " + type;
		};
	}

	private static String actual(Fault fault) {
		return " (got " + abbreviate(fault.value().toString()) + ")";
	}

	private static String quote(String name) {
		return abbreviate(StringNode.valueOf(name).toString());
	}

	private static String list(Collection<String> parts, String separator) {
		return abbreviate(String.join(separator, new LinkedHashSet<>(parts)), MAX_LIST_LENGTH);
	}

}
