package dev.geminitools.internal.validation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.path.NodePath;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.validation.SchemaCheckFault.Branch;
import dev.geminitools.internal.validation.SchemaCheckValidator.Attempt;

/**
 * Turns the validator's errors into the faults of one check, and waives the
 * {@code required} names that nothing declares. Waiving them afterwards leaves their
 * meaning under {@code not}, {@code if} and {@code oneOf} intact.
 */
final class SchemaCheckFaults {

	private static final Set<String> CONDITIONS = Set.of("then", "else", "dependentSchemas", "unevaluatedItems",
			"unevaluatedProperties");

	private static final int MAX_SEARCHED_SCHEMAS = 64;

	private final SchemaCheckValidator validator;

	private final IdentityHashMap<Error, Optional<List<Branch>>> unions = new IdentityHashMap<>();

	private final Map<NodePath, List<JsonNode>> schemas = new HashMap<>();

	private final Map<NodePath, Set<String>> names = new HashMap<>();

	SchemaCheckFaults(SchemaCheckValidator validator) {
		this.validator = validator;
	}

	Schema root() {
		return this.validator.root();
	}

	List<SchemaCheckFault> find(Schema schema, JsonNode value, NodePath at) {
		return from(this.validator.validate(schema, value, at));
	}

	List<SchemaCheckFault> from(List<Error> errors) {
		List<SchemaCheckFault> faults = new ArrayList<>();
		collect(errors, SchemaCheckGraph.identitySet(), faults);
		return faults;
	}

	private void collect(List<Error> errors, Set<Error> seen, List<SchemaCheckFault> faults) {
		boolean hasOtherCause = !errors.stream().allMatch(this::isDeclaredButUnevaluated);
		for (Error error : errors) {
			if (!seen.add(error) || isWaived(error) || (hasOtherCause && isDeclaredButUnevaluated(error))) {
				continue;
			}
			List<Attempt> attempts = SchemaCheckValidator.attempts(error);
			if (error.getKeyword().equals(SchemaCheckGraph.REFERENCES)) {
				collect(attempts.get(0).errors(), seen, faults);
			}
			else if (attempts.stream().anyMatch((attempt) -> attempt.errors().isEmpty()) || attempts.isEmpty()) {
				faults.add(new SchemaCheckFault(error, isConditional(error.getEvaluationPath()), List.of()));
			}
			else {
				branches(error, attempts)
					.ifPresent((branches) -> faults.add(new SchemaCheckFault(error, true, branches)));
			}
		}
	}

	// The faults of each branch, or nothing if all of one's were waived.
	private Optional<List<Branch>> branches(Error union, List<Attempt> attempts) {
		if (!this.unions.containsKey(union)) {
			List<Branch> branches = new ArrayList<>();
			for (Attempt attempt : attempts) {
				branches.add(new Branch(attempt.schema(), from(attempt.errors())));
			}
			boolean matched = branches.stream().anyMatch((branch) -> branch.faults().isEmpty());
			this.unions.put(union, matched ? Optional.empty() : Optional.of(branches));
		}
		return this.unions.getOrDefault(union, Optional.empty());
	}

	private static boolean isConditional(NodePath evaluationPath) {
		for (NodePath path = evaluationPath; path.getParent() != null; path = path.getParent()) {
			if (CONDITIONS.contains(path.getName(-1))) {
				return true;
			}
		}
		return false;
	}

	private boolean isWaived(Error error) {
		return error.getKeyword().equals("required") && !declares(error.getInstanceLocation(), error.getProperty());
	}

	// A subschema that fails for any reason leaves all of its properties unevaluated.
	private boolean isDeclaredButUnevaluated(Error error) {
		NodePath rule = error.getEvaluationPath().getParent();
		return error.getKeyword().equals(SchemaCheckGraph.NEVER) && "unevaluatedProperties".equals(rule.getName(-1))
				&& isDeclared(error.getInstanceLocation());
	}

	boolean isDeclared(NodePath property) {
		return property.getParent() != null && property.getElement(-1) instanceof String name
				&& declares(property.getParent(), name);
	}

	private boolean declares(NodePath object, String name) {
		List<JsonNode> describing = schemasAt(object);
		// A large union is asked about each of its branches' names.
		return (describing.size() > MAX_SEARCHED_SCHEMAS)
				? this.names.computeIfAbsent(object, this::declaredNames).contains(name)
				: describing.stream().anyMatch((schema) -> schema.path("properties").has(name));
	}

	Set<String> declaredNames(NodePath object) {
		Set<String> names = new LinkedHashSet<>();
		schemasAt(object).forEach((schema) -> names.addAll(schema.path("properties").propertyNames()));
		return names;
	}

	// Every schema that may describe the value at a location.
	private List<JsonNode> schemasAt(NodePath at) {
		List<JsonNode> found = this.schemas.get(at);
		if (found == null) {
			List<JsonNode> direct = (at.getParent() != null) ? schemasAt(at.getParent()).stream()
				.flatMap((parent) -> schemasOfMember(parent, at.getElement(-1)).stream())
				.toList() : List.of(root().getSchemaNode());
			found = SchemaCheckGraph.reach(direct, this.validator.graph()::describing);
			this.schemas.put(at, found);
		}
		return found;
	}

	private static List<JsonNode> schemasOfMember(JsonNode parent, Object key) {
		List<JsonNode> found = new ArrayList<>();
		if (key instanceof Integer index) {
			parent.path("prefixItems")
				.optional(index)
				.or(() -> parent.optional("items"))
				.or(() -> parent.optional("unevaluatedItems"))
				.ifPresent(found::add);
			return found;
		}
		parent.path("properties").optional(key.toString()).ifPresent(found::add);
		parent.path("patternProperties").forEachEntry((pattern, schema) -> {
			if (new SchemaCheckPattern(pattern).matches(key.toString())) {
				found.add(schema);
			}
		});
		if (found.isEmpty()) {
			parent.optional("additionalProperties")
				.or(() -> parent.optional("unevaluatedProperties"))
				.ifPresent(found::add);
		}
		return found;
	}

}
