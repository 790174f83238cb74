package dev.geminitools.internal.validation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

import com.networknt.schema.Error;
import com.networknt.schema.ExecutionConfig;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaContext;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.keyword.AbstractKeywordValidator;
import com.networknt.schema.keyword.Keyword;
import com.networknt.schema.keyword.KeywordValidator;
import com.networknt.schema.keyword.NonValidationKeyword;
import com.networknt.schema.path.NodePath;
import com.networknt.schema.path.PathType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Runs networknt's validator on a {@link SchemaCheckGraph}. References remember their
 * verdicts, which keeps shared and recursive definitions from taking exponential time,
 * and a failed union is one error that holds those of its branches.
 */
final class SchemaCheckValidator {

	static final NodePath ROOT = new NodePath(PathType.JSON_POINTER);

	/** Ordinary values follow fewer references than this, and need no memory. */
	private static final int UNREMEMBERED_REFERENCES = 64;

	private static final int MAX_REPEATS = 256;

	private static final ExecutionConfig EXECUTION = ExecutionConfig.builder().locale(Locale.ENGLISH).build();

	private static final SchemaRegistry REGISTRY = registry();

	private static final Schema ANYTHING = REGISTRY.getSchema(JsonNodeFactory.instance.objectNode());

	private final SchemaCheckGraph graph;

	private final List<Schema> definitions;

	SchemaCheckValidator(SchemaCheckGraph graph) {
		this.graph = graph;
		this.definitions = graph.definitions().stream().map(REGISTRY::getSchema).toList();
	}

	SchemaCheckGraph graph() {
		return this.graph;
	}

	Schema root() {
		return this.definitions.get(0);
	}

	List<Error> validate(JsonNode value) {
		Run run = new Run();
		root().validate(run, value);
		return run.getErrors();
	}

	List<Error> validate(Schema schema, JsonNode value, NodePath at) {
		Run run = new Run();
		// Only this entry point starts the evaluation path, and it takes no location.
		ANYTHING.validate(run, value);
		return run.errorsOf(schema, value, at);
	}

	private static SchemaRegistry registry() {
		Dialect.Builder dialect = Dialect.builder(Dialects.getDraft202012())
			.keyword(new NonValidationKeyword(SchemaCheckGraph.NULLABLE))
			.keyword(new Custom(SchemaCheckGraph.REFERENCES, (rule, compiler) -> references(rule)))
			.keyword(new Custom("anyOf", (rule, compiler) -> union(rule, compiler, false)))
			.keyword(new Custom("oneOf", (rule, compiler) -> union(rule, compiler, true)));
		SchemaCheckAssertions.KEYWORDS
			.forEach((keyword) -> dialect.keyword(new Custom(keyword, (rule, compiler) -> assertion(keyword, rule))));
		SchemaRegistryConfig config = SchemaRegistryConfig.builder()
			.locale(Locale.ENGLISH)
			.regularExpressionFactory(SchemaCheckPattern::new)
			.build();
		return SchemaRegistry.withDialect(dialect.build(), (builder) -> builder.schemaRegistryConfig(config));
	}

	private static Rule assertion(String keyword, JsonNode rule) {
		Predicate<JsonNode> accepts = SchemaCheckAssertions.of(keyword, rule);
		return (run, value, at) -> {
			if (!accepts.test(value)) {
				run.fail(keyword, rule, value, at);
			}
		};
	}

	private static Rule references(JsonNode indexes) {
		int[] targets = indexes.valueStream().mapToInt(JsonNode::intValue).toArray();
		return (run, value, at) -> {
			for (int target : targets) {
				List<Error> errors = run.follow(target, value, at);
				if (!errors.isEmpty()) {
					run.fail(SchemaCheckGraph.REFERENCES, indexes, value, at, new Attempt(ANYTHING, errors));
				}
			}
		};
	}

	private static Rule union(JsonNode rule, Function<JsonNode, Schema> compiler, boolean exclusive) {
		List<Schema> branches = rule.valueStream().map(compiler).toList();
		return (run, value, at) -> {
			Attempt[] attempts = new Attempt[branches.size()];
			int matches = 0;
			for (int index = 0; index < attempts.length; index++) {
				run.evaluationPathAddLast(index);
				attempts[index] = new Attempt(branches.get(index), run.errorsOf(branches.get(index), value, at));
				run.evaluationPathRemoveLast();
				matches += attempts[index].errors().isEmpty() ? 1 : 0;
				if (matches > 0 && !exclusive && !run.needsAnnotations()) {
					return;
				}
			}
			if (matches == 0 || (exclusive && matches > 1 && !(value.isNull() && run.isNullable(rule)))) {
				run.fail(exclusive ? "oneOf" : "anyOf", rule, value, at, attempts);
			}
		};
	}

	// What a union's branches or a reference's target had against a value.
	static List<Attempt> attempts(Error error) {
		return (error.getArguments() instanceof Attempt[] attempts) ? List.of(attempts) : List.of();
	}

	record Attempt(Schema schema, List<Error> errors) {
	}

	/** The state of one validation. */
	private final class Run extends ExecutionContext {

		private final Map<SchemaCheckVisit, Verdict> verdicts = new HashMap<>();

		private int followed;

		Run() {
			super(EXECUTION);
		}

		List<Error> follow(int index, JsonNode value, NodePath at) {
			Schema target = SchemaCheckValidator.this.definitions.get(index);
			if (++this.followed <= UNREMEMBERED_REFERENCES) {
				return errorsOf(target, value, at);
			}
			SchemaCheckVisit visit = new SchemaCheckVisit(target, value, at);
			Verdict known = this.verdicts.get(visit);
			if (known != null && !needsAnnotations()) {
				return known.errors();
			}
			// A remembered verdict does not tell which properties were evaluated.
			int repeats = (known != null) ? known.repeats() + 1 : 0;
			if (repeats > MAX_REPEATS) {
				throw new SchemaCheckLimitException(SchemaCheckLimitException.UNEVALUATED);
			}
			List<Error> errors = errorsOf(target, value, at);
			this.verdicts.put(visit, new Verdict(errors, repeats));
			return errors;
		}

		List<Error> errorsOf(Schema schema, JsonNode value, NodePath at) {
			List<Error> outer = getErrors();
			boolean failFast = isFailFast();
			List<Error> errors = new ArrayList<>();
			setErrors(errors);
			setFailFast(false);
			schema.validate(this, value, value, at);
			setFailFast(failFast);
			setErrors(outer);
			return errors;
		}

		boolean needsAnnotations() {
			return isUnevaluatedPropertiesPresent() || isUnevaluatedItemsPresent();
		}

		boolean isNullable(JsonNode branches) {
			return SchemaCheckGraph.reach(branches.values(), SchemaCheckValidator.this.graph::describing)
				.stream()
				.anyMatch((schema) -> schema.has(SchemaCheckGraph.NULLABLE));
		}

		void fail(String keyword, JsonNode rule, JsonNode value, NodePath at, Attempt... attempts) {
			addError(Error.builder()
				.keyword(keyword)
				.schemaNode(rule)
				.instanceNode(value)
				.instanceLocation(at)
				.evaluationPath(getEvaluationPath())
				.arguments((Object[]) attempts)
				.messageSupplier(() -> keyword)
				.build());
		}

	}

	private record Verdict(List<Error> errors, int repeats) {
	}

	private interface Rule {

		void apply(Run run, JsonNode value, NodePath at);

	}

	private record Custom(String name,
			BiFunction<JsonNode, Function<JsonNode, Schema>, Rule> factory) implements Keyword {

		@Override
		public String getValue() {
			return this.name;
		}

		@Override
		public KeywordValidator newValidator(SchemaLocation location, JsonNode node, Schema parent,
				SchemaContext context) {
			Rule rule = this.factory.apply(node, (subschema) -> context.newSchema(location, subschema, parent));
			return new AbstractKeywordValidator(this.name, node, location) {

				@Override
				public void validate(ExecutionContext run, JsonNode value, JsonNode root, NodePath at) {
					rule.apply((Run) run, value, at);
				}

			};
		}

	}

}
