package dev.geminitools.internal.validation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.path.NodePath;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

import dev.geminitools.internal.validation.SchemaCheckFault.Branch;

/**
 * Mends the slips of one value that have a single reading. It works from the faults, so a
 * valid part is never touched, and repeats until none of them can be mended.
 */
final class ArgumentMender {

	private static final JsonMapper MAPPER = JsonMapper.builder()
		.enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
		.disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
		.enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
		.enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
		.build();

	/** Past this many tries of union branches, what is left is reported instead. */
	private static final int MAX_BRANCH_TRIES = 100_000;

	private final SchemaCheckFaults faults;

	private final boolean parseStrings;

	private final Map<SchemaCheckVisit, Outcome> outcomes = new HashMap<>();

	private final IdentityHashMap<JsonNode, JsonNode> parsed = new IdentityHashMap<>();

	ArgumentMender(SchemaCheckFaults faults, boolean parseStrings) {
		this.faults = faults;
		this.parseStrings = parseStrings;
	}

	Outcome mend(JsonNode value, List<Error> errors) {
		Outcome outcome = mend(this.faults.root(), new Outcome(value, this.faults.from(errors)),
				SchemaCheckValidator.ROOT, Set.of());
		// Edits share the untouched parts with the input, and the caller may change them.
		return outcome.isFor(value) ? outcome : new Outcome(outcome.value().deepCopy(), outcome.faults());
	}

	private Outcome mend(Schema schema, Outcome start, NodePath at, Set<NodePath> keptNulls) {
		Outcome current = start;
		Set<NodePath> removed = new HashSet<>();
		ArgumentEdits edits = edits(current.faults(), at, keptNulls);
		while (!edits.isEmpty()) {
			removed.addAll(edits.removals());
			JsonNode value = edits.applyTo(current.value(), at);
			current = new Outcome(value, this.faults.find(schema, value, at));
			edits = edits(current.faults(), at, keptNulls);
		}
		// A null turned out not to be optional: report it as the model sent it.
		Set<NodePath> required = new HashSet<>(keptNulls);
		current.faults()
			.stream()
			.filter((fault) -> fault.keyword().equals("required"))
			.map((fault) -> fault.at().append(fault.error().getProperty()))
			.filter(removed::contains)
			.forEach(required::add);
		return required.equals(keptNulls) ? current : mend(schema, start, at, required);
	}

	// Conditional rules come second, because mending the rest may lift them.
	private ArgumentEdits edits(List<SchemaCheckFault> found, NodePath base, Set<NodePath> keptNulls) {
		ArgumentEdits edits = new ArgumentEdits();
		for (boolean conditional : List.of(false, true)) {
			if (!edits.isEmpty()) {
				break;
			}
			for (SchemaCheckFault fault : found) {
				if (fault.conditional() != conditional) {
					continue;
				}
				if (!fault.value().isNull()) {
					replacement(fault).ifPresent((value) -> edits.replace(fault.at(), value));
				}
				else if (!fault.at().equals(base) && this.faults.isDeclared(fault.at())
						&& !keptNulls.contains(fault.at())) {
					edits.remove(fault.at());
				}
			}
		}
		return edits;
	}

	private Optional<JsonNode> replacement(SchemaCheckFault fault) {
		if (!fault.branches().isEmpty()) {
			return chooseBranch(fault);
		}
		if (!this.parseStrings || !fault.isMismatch() || !fault.value().isString()) {
			return Optional.empty();
		}
		return Optional.of(this.parsed.computeIfAbsent(fault.value(), ArgumentMender::parse))
			.filter((value) -> value.isNumber() || value.isBoolean() || value.isContainer())
			.filter(SchemaCheckAssertions.of(fault.keyword(), fault.rule()));
	}

	static JsonNode parse(JsonNode text) {
		try {
			return MAPPER.readTree(text.stringValue());
		}
		catch (JacksonException | NumberFormatException ex) {
			return MissingNode.getInstance();
		}
	}

	private Optional<JsonNode> chooseBranch(SchemaCheckFault union) {
		List<Outcome> valid = new ArrayList<>();
		List<Outcome> meant = new ArrayList<>();
		for (Branch branch : union.branches()) {
			SchemaCheckVisit visit = new SchemaCheckVisit(branch.schema(), union.value(), union.at());
			Outcome outcome = this.outcomes.get(visit);
			if (outcome == null) {
				if (this.outcomes.size() > MAX_BRANCH_TRIES) {
					return Optional.empty();
				}
				outcome = mend(branch.schema(), new Outcome(union.value(), branch.faults()), union.at(), Set.of());
				this.outcomes.put(visit, outcome);
			}
			Branch mended = new Branch(branch.schema(), outcome.faults());
			if (outcome.faults().isEmpty()) {
				valid.add(outcome);
			}
			else if (mended.fitsKind(union.at()) && mended.tag(union.at()).isEmpty()) {
				meant.add(outcome);
			}
		}
		// Where no branch can be satisfied, mending what can be leaves only real faults.
		List<JsonNode> candidates = (valid.isEmpty() ? meant : valid).stream().map(Outcome::value).distinct().toList();
		return candidates.stream()
			.filter((value) -> candidates.stream()
				.allMatch((other) -> ArgumentEdits.isPartOf(union.value(), value, other)))
			.findFirst()
			.filter((value) -> !value.equals(union.value()));
	}

	record Outcome(JsonNode value, List<SchemaCheckFault> faults) {

		@SuppressWarnings("ReferenceEquality")
		boolean isFor(JsonNode instance) {
			return this.value == instance;
		}

	}

}
