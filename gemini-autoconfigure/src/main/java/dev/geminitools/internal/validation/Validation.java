package dev.geminitools.internal.validation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

import com.google.common.base.Equivalence;
import com.google.common.collect.Sets;
import com.networknt.schema.Error;
import com.networknt.schema.ExecutionConfig;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.annotation.Annotation;
import com.networknt.schema.annotation.Annotations;
import com.networknt.schema.path.NodePath;
import com.networknt.schema.path.PathType;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.validation.Fault.Branch;

/**
 * The validation of one value, mending included, and its budgets of steps and memory.
 * {@link #accepts} keeps no errors, so only {@link #faults} takes memory for them. The
 * outcomes of references are cached, which keeps shared and recursive definitions from
 * taking exponential time.
 */
final class Validation extends ExecutionContext {

	static final NodePath ROOT = new NodePath(PathType.JSON_POINTER);

	private static final int MAX_DEPTH = 500;

	private static final long MAX_STEPS = 20_000_000;

	private static final long MAX_BYTES = 32 << 20;

	private static final int BYTES_PER_ERROR = 300;

	private static final int MAX_UNCHECKED = 10;

	/**
	 * Outcomes are cached only after this many references, which few values reach.
	 */
	private static final int UNREMEMBERED_REFERENCES = 64;

	private static final int MAX_REMEMBERED = 20_000;

	private static final Error UNEXPLAINED = Error.builder().messageSupplier(() -> "").build();

	private static final ExecutionConfig PLAIN = ExecutionConfig.builder().locale(Locale.ENGLISH).build();

	private static final ExecutionConfig ANNOTATING = ExecutionConfig.builder(PLAIN)
		.annotationCollectionEnabled(true)
		.annotationCollectionFilter((keyword) -> true)
		.build();

	private final CompiledSchema schema;

	private @Nullable DeclaredNames names;

	private final boolean annotating;

	private final Map<Visit, Outcome> outcomes = new HashMap<>();

	private final Set<String> unchecked = new LinkedHashSet<>();

	private Annotations annotations = new Annotations();

	private boolean explaining;

	private long followed;

	private long steps;

	private long bytes;

	Validation(CompiledSchema schema) {
		super(schema.source().needsAnnotations() ? ANNOTATING : PLAIN);
		this.schema = schema;
		this.annotating = schema.source().needsAnnotations();
		// networknt sets up a context's evaluation path only in this overload of
		// validate(), so it is run once on an empty object.
		CompiledSchema.ANYTHING.validate(this, Json.object());
	}

	DeclaredNames names() {
		if (this.names == null) {
			this.names = new DeclaredNames(this.schema.source());
		}
		return this.names;
	}

	// The lines that tell the model which parts of the value were too costly to check.
	Set<String> unchecked() {
		return this.unchecked;
	}

	boolean accepts(JsonNode value) {
		return evaluate(this.schema.root(), value, ROOT, false).errors().isEmpty();
	}

	List<Fault> faults(Schema schema, JsonNode value, NodePath at) {
		List<Fault> faults = evaluate(schema, value, at, true).errors().stream().map(Fault::new).toList();
		// A subschema that fails for any reason leaves all of its properties unevaluated.
		// Those faults of declared properties would hide the cause, so they are left out.
		List<Fault> causes = faults.stream()
			.filter((fault) -> !(fault.isUnevaluatedProperty() && names().isDeclared(fault.at())))
			.toList();
		return causes.isEmpty() ? faults : causes;
	}

	void follow(int index, JsonNode value, NodePath at) {
		if (getEvaluationSchema().size() > MAX_DEPTH) {
			throw new LimitException("too deep");
		}
		Schema target = this.schema.definitions().get(index);
		// A schema with dynamic references is never cached, because their targets depend
		// on the evaluation path.
		if (++this.followed <= UNREMEMBERED_REFERENCES || this.schema.source().isDynamic()) {
			adopt(evaluate(target, value, at, this.explaining), at);
			return;
		}
		Visit visit = new Visit(target, value, at, this.explaining);
		Outcome outcome = this.outcomes.get(visit);
		if (outcome == null) {
			outcome = evaluate(target, value, at, this.explaining);
			if (this.outcomes.size() == MAX_REMEMBERED) {
				this.outcomes.clear();
			}
			this.outcomes.put(visit, outcome);
		}
		adopt(outcome, at);
	}

	// A union that nothing matches is one error, which holds the faults of its branches.
	void union(String keyword, JsonNode rule, List<Schema> branches, JsonNode value, NodePath at) {
		boolean exclusive = keyword.equals("oneOf");
		int matches = 0;
		for (Schema branch : branches) {
			Outcome outcome = evaluate(branch, value, at, false);
			if (outcome.errors().isEmpty()) {
				adopt(outcome, at);
				matches++;
				if (!exclusive && !this.annotating) {
					return;
				}
			}
		}
		if (matches == 0 && this.explaining) {
			fail(keyword, rule, value, at,
					branches.stream()
						.map((branch) -> new Branch(branch, faults(branch, value, at)))
						.toArray(Branch[]::new));
		}
		else if (matches == 0
				|| (exclusive && matches > 1 && !(value.isNull() && this.schema.source().hasNullable(rule)))) {
			fail(keyword, rule, value, at);
		}
	}

	private Outcome evaluate(Schema schema, JsonNode value, NodePath at, boolean explain) {
		List<Error> outerErrors = getErrors();
		Annotations outerAnnotations = this.annotations;
		boolean outerExplaining = this.explaining;
		List<Error> errors = new ArrayList<>();
		setErrors(errors);
		this.annotations = this.annotating ? new Annotations() : outerAnnotations;
		this.explaining = explain;
		step(1);
		schema.validate(this, value, value, at);
		List<Map.Entry<String, Object>> evaluated = this.annotating ? this.annotations.asMap()
			.getOrDefault(at, List.of())
			.stream()
			.filter(Annotation::isValid)
			.map((annotation) -> Map.entry(annotation.getKeyword(), annotation.<Object>getValue()))
			.distinct()
			.toList() : List.of();
		setErrors(outerErrors);
		this.annotations = outerAnnotations;
		this.explaining = outerExplaining;
		if (errors.size() > 1) {
			// A cached error is added once for each reference that leads to it, so
			// repeats are removed.
			hold(8L * errors.size());
			Set<Error> seen = Sets.newIdentityHashSet();
			errors.removeIf((error) -> !seen.add(error));
		}
		return new Outcome(errors, evaluated);
	}

	private void adopt(Outcome outcome, NodePath at) {
		if (this.explaining || getErrors().isEmpty()) {
			hold(this.explaining ? 8L * outcome.errors().size() : 0);
			getErrors().addAll(outcome.errors());
		}
		outcome.evaluated().forEach((entry) -> annotate(entry.getKey(), entry::getValue, at));
	}

	// Tells the "unevaluated" keywords which properties or items a keyword has covered.
	void annotate(String keyword, Supplier<Object> covered, NodePath at) {
		if (this.annotating) {
			this.annotations.put(Annotation.builder()
				.keyword(keyword)
				.value(covered.get())
				.instanceLocation(at)
				.evaluationPath(getEvaluationPath())
				.build());
		}
	}

	void fail(String keyword, JsonNode rule, JsonNode value, NodePath at, Branch... branches) {
		addError(!this.explaining ? UNEXPLAINED
				: Error.builder()
					.keyword(keyword)
					.schemaNode(rule)
					.instanceNode(value)
					.instanceLocation(at)
					.evaluationPath(getEvaluationPath())
					.arguments((Object[]) branches)
					.messageSupplier(() -> keyword)
					.build());
	}

	@Override
	public void addError(Error error) {
		step(1);
		if (this.explaining) {
			hold(BYTES_PER_ERROR);
			getErrors().add(error);
		}
		else if (getErrors().isEmpty()) {
			getErrors().add(UNEXPLAINED);
		}
	}

	@Override
	public Annotations getAnnotations() {
		return this.annotations;
	}

	// networknt calls this for each keyword and member that it evaluates, so steps are
	// counted here.
	@Override
	public void evaluationPathAddLast(String token) {
		step(1);
		super.evaluationPathAddLast(token);
	}

	void leaveUnchecked(String line) {
		if (this.unchecked.add(line) && this.unchecked.size() == MAX_UNCHECKED) {
			throw new LimitException("too long");
		}
	}

	void hold(long bytes) {
		this.bytes += bytes;
		if (this.bytes > MAX_BYTES) {
			throw new LimitException("too long");
		}
	}

	void step(long count) {
		this.steps += count;
		if (this.steps > MAX_STEPS) {
			throw new LimitException("too long");
		}
	}

	private record Outcome(List<Error> errors, List<Map.Entry<String, Object>> evaluated) {
	}

	// Values are compared by identity, because hashing a tree costs as much as checking
	// it.
	record Visit(Schema schema, Equivalence.Wrapper<JsonNode> value, NodePath at, boolean explained) {

		Visit(Schema schema, JsonNode value, NodePath at, boolean explained) {
			this(schema, Equivalence.identity().wrap(value), at, explained);
		}

	}

	/**
	 * A budget has run out. The message says what the value is: too long or too deep.
	 */
	static final class LimitException extends RuntimeException {

		private static final long serialVersionUID = 1L;

		LimitException(String excess) {
			super(excess, null, false, false);
		}

	}

}
