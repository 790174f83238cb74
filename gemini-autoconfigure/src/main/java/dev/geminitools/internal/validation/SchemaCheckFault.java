package dev.geminitools.internal.validation;

import java.util.List;
import java.util.Optional;
import java.util.Set;

import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.path.NodePath;
import tools.jackson.databind.JsonNode;

/**
 * One thing that is wrong with a value.
 *
 * @param error the validator's finding
 * @param conditional whether the rule applies only because of what else the value holds
 * @param branches for a union that nothing matched, what each branch found
 */
record SchemaCheckFault(Error error, boolean conditional, List<Branch> branches) {

	private static final Set<String> CHOICES = Set.of("const", "enum");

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

	// Whether the rule wants another kind of value altogether.
	boolean isMismatch() {
		return keyword().equals("type") || CHOICES.contains(keyword());
	}

	record Branch(Schema schema, List<SchemaCheckFault> faults) {

		// Whether the value is of the branch's kind, whatever else is wrong.
		boolean fitsKind(NodePath at) {
			return this.faults.stream()
				.noneMatch((fault) -> fault.at().equals(at)
						&& (fault.isMismatch() || fault.keyword().equals(SchemaCheckGraph.NEVER)));
		}

		// The fault of a property such as "kind" that names another branch.
		Optional<SchemaCheckFault> tag(NodePath at) {
			return this.faults.stream()
				.filter((fault) -> at.equals(fault.at().getParent()) && (fault.keyword().equals("const")
						|| (fault.keyword().equals("enum") && fault.rule().size() == 1)))
				.findFirst();
		}

	}

}
