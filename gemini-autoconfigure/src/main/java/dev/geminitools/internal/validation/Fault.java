package dev.geminitools.internal.validation;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.path.NodePath;
import tools.jackson.databind.JsonNode;

/**
 * One thing that is wrong with a value.
 *
 * @param error the validator's finding
 */
record Fault(Error error) {

	private static final Set<String> CHOICES = Set.of("const", "enum");

	private static final Set<String> CONDITIONS = Set.of("then", "else", "dependentSchemas", "unevaluatedItems",
			"unevaluatedProperties");

	String keyword() {
		return this.error.getKeyword();
	}

	JsonNode rule() {
		return this.error.getSchemaNode();
	}

	JsonNode value() {
		return this.error.getInstanceNode();
	}

	NodePath at() {
		return this.error.getInstanceLocation();
	}

	// For a union that nothing matched, what each branch found.
	List<Branch> branches() {
		return (this.error.getArguments() instanceof Branch[] branches) ? Arrays.asList(branches) : List.of();
	}

	// Whether the rule applies only because of what else the value holds.
	boolean isConditional() {
		return !branches().isEmpty() || Stream
			.iterate(this.error.getEvaluationPath(), (path) -> path.getParent() != null, NodePath::getParent)
			.anyMatch((path) -> CONDITIONS.contains(path.getName(-1)));
	}

	boolean isUnevaluatedProperty() {
		return keyword().equals(LinkedSchema.NEVER)
				&& "unevaluatedProperties".equals(this.error.getEvaluationPath().getParent().getName(-1));
	}

	// Whether the rule wants another kind of value altogether.
	boolean isMismatch() {
		return keyword().equals("type") || CHOICES.contains(keyword());
	}

	// Gemini writes "" for an enum that it means to leave out.
	boolean isEmptyChoice() {
		return value().isString() && value().stringValue().isEmpty() && (CHOICES.contains(keyword())
				|| branches().stream().flatMap((branch) -> branch.faults().stream()).anyMatch(Fault::isEmptyChoice));
	}

	record Branch(Schema schema, List<Fault> faults) {

		// Whether the value is of the branch's kind, whatever else is wrong.
		boolean fitsKind(NodePath at) {
			return this.faults.stream()
				.noneMatch((fault) -> fault.at().equals(at)
						&& (fault.isMismatch() || fault.keyword().equals(LinkedSchema.NEVER)));
		}

		// The fault of a discriminator, such as a "kind" property whose value names
		// another branch.
		Optional<Fault> tag(NodePath at) {
			return this.faults.stream()
				.filter((fault) -> at.equals(fault.at().getParent()) && (fault.keyword().equals("const")
						|| (fault.keyword().equals("enum") && fault.rule().size() == 1)))
				.findFirst();
		}

	}

}
