package dev.geminitools.internal.validation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import com.networknt.schema.Schema;
import com.networknt.schema.path.NodePath;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.MissingNode;

import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.validation.Fault.Branch;

/**
 * Mends the mistakes in a value that have only one reading, such as "4" for 4. It works
 * from the faults, so a valid part is never touched, and repeats until none of them can
 * be mended.
 */
final class Mender {

	private static final ObjectReader READER = Json.MAPPER.reader().with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);

	private static final int BYTES_PER_TRY = 150;

	private final Validation validation;

	private final boolean parseStrings;

	private final Map<Validation.Visit, Outcome> outcomes = new HashMap<>();

	private final IdentityHashMap<JsonNode, JsonNode> parsed = new IdentityHashMap<>();

	Mender(Validation validation, boolean parseStrings) {
		this.validation = validation;
		this.parseStrings = parseStrings;
	}

	Outcome mend(Schema root, JsonNode value) {
		Outcome outcome = mend(root, new Outcome(value, this.validation.faults(root, value, Validation.ROOT)),
				Validation.ROOT, Set.of());
		// A mended value is copied, because it shares its untouched parts with the input
		// and the caller may change it.
		return outcome.isFor(value) ? outcome : new Outcome(outcome.value().deepCopy(), outcome.faults());
	}

	private Outcome mend(Schema schema, Outcome start, NodePath at, Set<NodePath> kept) {
		Outcome current = start;
		Set<NodePath> removed = new HashSet<>();
		Edits edits = edits(current.faults(), at, kept);
		while (!edits.isEmpty()) {
			removed.addAll(edits.removals());
			JsonNode value = edits.applyTo(current.value(), at);
			current = new Outcome(value, this.validation.faults(schema, value, at));
			edits = edits(current.faults(), at, kept);
		}
		// If a removed null or "" was a required property, mend again and keep it, so
		// that the fault names what the model sent.
		Set<NodePath> required = new HashSet<>(kept);
		current.faults()
			.stream()
			.filter((fault) -> fault.keyword().equals("required"))
			.map((fault) -> fault.at().append(fault.error().getProperty()))
			.filter(removed::contains)
			.forEach(required::add);
		return required.equals(kept) ? current : mend(schema, start, at, required);
	}

	// Faults of conditional rules are mended second, because mending the others may make
	// those rules no longer apply.
	private Edits edits(List<Fault> found, NodePath base, Set<NodePath> kept) {
		Edits edits = new Edits(this.validation::hold);
		for (boolean conditional : List.of(false, true)) {
			if (!edits.isEmpty()) {
				break;
			}
			for (Fault fault : found) {
				if (fault.isConditional() != conditional) {
					continue;
				}
				if (!fault.value().isNull() && !fault.isEmptyChoice()) {
					replacement(fault).ifPresent((value) -> edits.replace(fault.at(), value));
				}
				else if (!fault.at().equals(base) && this.validation.names().isDeclared(fault.at())
						&& !kept.contains(fault.at())) {
					edits.remove(fault.at());
				}
			}
		}
		return edits;
	}

	private Optional<JsonNode> replacement(Fault fault) {
		if (!fault.branches().isEmpty()) {
			return chooseBranch(fault);
		}
		if (!this.parseStrings || !fault.isMismatch() || !fault.value().isString()) {
			return Optional.empty();
		}
		return Optional.of(this.parsed.computeIfAbsent(fault.value(), Mender::parse))
			.filter((value) -> value.isNumber() || value.isBoolean() || value.isContainer())
			.filter(Assertions.of(fault.keyword(), fault.rule()));
	}

	static JsonNode parse(JsonNode text) {
		try {
			return READER.readTree(text.stringValue());
		}
		catch (JacksonException | NumberFormatException ex) {
			return MissingNode.getInstance();
		}
	}

	private Optional<JsonNode> chooseBranch(Fault union) {
		List<Outcome> valid = new ArrayList<>();
		List<Outcome> meant = new ArrayList<>();
		for (Branch branch : union.branches()) {
			Validation.Visit visit = new Validation.Visit(branch.schema(), union.value(), union.at(), true);
			Outcome outcome = this.outcomes.get(visit);
			if (outcome == null) {
				this.validation.hold(BYTES_PER_TRY);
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
		// If no branch can be made valid, the value is still mended as far as it can be,
		// so that only the remaining faults are reported.
		List<JsonNode> candidates = (valid.isEmpty() ? meant : valid).stream().map(Outcome::value).distinct().toList();
		return candidates.stream()
			.filter((value) -> candidates.stream().allMatch((other) -> Edits.isPartOf(union.value(), value, other)))
			.findFirst()
			.filter((value) -> !value.equals(union.value()));
	}

	record Outcome(JsonNode value, List<Fault> faults) {

		@SuppressWarnings("ReferenceEquality")
		boolean isFor(JsonNode instance) {
			return this.value == instance;
		}

	}

}
