package dev.geminitools.internal.validation;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaContext;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.keyword.AbstractKeywordValidator;
import com.networknt.schema.keyword.Keyword;
import com.networknt.schema.keyword.KeywordValidator;
import com.networknt.schema.path.NodePath;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

import dev.geminitools.internal.schema.EcmaPattern;
import dev.geminitools.internal.schema.Keywords;
import dev.geminitools.internal.support.Json;

/**
 * A {@link LinkedSchema} compiled by networknt's validator, with our own keywords where
 * its own are inexact or have no bound.
 *
 * @param source what was compiled
 * @param definitions the root, then the target of each reference
 */
record CompiledSchema(LinkedSchema source, List<Schema> definitions) {

	private static final SchemaRegistryConfig CONFIG = SchemaRegistryConfig.builder()
		.locale(Locale.ENGLISH)
		.formatAssertionsEnabled(false)
		.regularExpressionFactory((pattern) -> (text) -> EcmaPattern.of(pattern).matches(text))
		.build();

	private static final SchemaRegistry META_SCHEMAS = SchemaRegistry
		.withDefaultDialect(SpecificationVersion.DRAFT_2020_12, (builder) -> builder.schemaRegistryConfig(CONFIG));

	private static final SchemaRegistry REGISTRY = SchemaRegistry.withDialect(dialect(),
			(builder) -> builder.schemaRegistryConfig(CONFIG));

	static final Schema ANYTHING = REGISTRY.getSchema(Json.object());

	CompiledSchema(LinkedSchema source) {
		this(source, source.definitions().stream().map(REGISTRY::getSchema).toList());
	}

	Schema root() {
		return this.definitions.get(0);
	}

	private static Dialect dialect() {
		Dialect.Builder dialect = Dialect.builder(Dialects.getDraft202012())
			.unknownKeywordFactory((keyword, context) -> null)
			.keyword(new Custom("$ref", CompiledSchema::reference))
			.keyword(new Custom("pattern", CompiledSchema::pattern))
			.keyword(new Custom("additionalProperties", CompiledSchema::additionalProperties));
		Keywords.DYNAMIC_REFERENCES
			.forEach((keyword) -> dialect.keyword(new Custom(keyword, CompiledSchema::dynamicReference)));
		List.of("anyOf", "oneOf").forEach((keyword) -> dialect.keyword(new Custom(keyword, CompiledSchema::union)));
		Assertions.KEYWORDS.forEach((keyword) -> dialect.keyword(new Custom(keyword, CompiledSchema::assertion)));
		return dialect.build();
	}

	private static Rule assertion(Use use) {
		Predicate<JsonNode> accepts = Assertions.of(use.keyword(), use.rule());
		return (validation, value, at) -> {
			if (!accepts.test(value)) {
				validation.fail(use.keyword(), use.rule(), value, at);
			}
		};
	}

	// A string that is too costly to match is noted and validation goes on, so that the
	// faults of its neighbours are still reported.
	private static Rule pattern(Use use) {
		return (validation, value, at) -> {
			try {
				if (value.isString()
						&& !EcmaPattern.of(use.rule().stringValue()).matches(value.stringValue(), validation::step)) {
					validation.fail(use.keyword(), use.rule(), value, at);
				}
			}
			catch (EcmaPattern.TooCostlyException ex) {
				validation.leaveUnchecked(FaultMessages.tooLongForPattern(at, use.rule()));
			}
		};
	}

	private static Rule reference(Use use) {
		if (use.rule().isInt()) {
			return (validation, value, at) -> validation.follow(use.rule().intValue(), value, at);
		}
		Schema metaSchema = META_SCHEMAS.getSchema(SchemaLocation.of(use.rule().stringValue()));
		return (validation, value, at) -> metaSchema.validate(value)
			.stream()
			.findFirst()
			.ifPresent((error) -> validation.fail(use.keyword(), StringNode.valueOf(error.toString()), value, at));
	}

	// As JSON Schema specifies, the target is in the outermost resource on the evaluation
	// path that has the anchor.
	private static Rule dynamicReference(Use use) {
		JsonNode anchor = use.rule().path("anchor");
		return (validation, value, at) -> validation.follow(validation.getEvaluationSchema()
			.stream()
			.filter((outer) -> anchor.isString())
			.flatMap(
					(outer) -> outer.getSchemaNode().path(LinkedSchema.ANCHORS).optional(anchor.stringValue()).stream())
			.findFirst()
			.orElse(use.rule().path("index"))
			.intValue(), value, at);
	}

	private static Rule union(Use use) {
		List<Schema> branches = use.rule().valueStream().map(use::compile).toList();
		return (validation, value, at) -> validation.union(use.keyword(), use.rule(), branches, value, at);
	}

	// Replaces networknt's additionalProperties, which accepts every name that starts
	// with "#".
	private static Rule additionalProperties(Use use) {
		Schema schema = use.compile(use.rule());
		JsonNode parent = use.parent().getSchemaNode();
		return (validation, value, at) -> {
			value.forEachEntry((name, member) -> {
				if (!parent.path("properties").has(name) && DeclaredNames.schemasNaming(parent, name).isEmpty()) {
					schema.validate(validation, member, member, at.append(name));
				}
			});
			validation.annotate(use.keyword(), () -> Set.copyOf(value.propertyNames()), at);
		};
	}

	private interface Rule {

		void apply(Validation validation, JsonNode value, NodePath at);

	}

	private record Use(String keyword, JsonNode rule, Schema parent) {

		Schema compile(JsonNode subschema) {
			return this.parent.getSchemaContext()
				.newSchema(this.parent.getSchemaLocation().append(this.keyword), subschema, this.parent);
		}

	}

	private record Custom(String getValue, Function<Use, Rule> factory) implements Keyword {

		@Override
		public KeywordValidator newValidator(SchemaLocation location, JsonNode node, Schema parent,
				SchemaContext context) {
			Rule rule = this.factory.apply(new Use(this.getValue, node, parent));
			return new AbstractKeywordValidator(this.getValue, node, location) {

				@Override
				public void validate(ExecutionContext validation, JsonNode value, JsonNode root, NodePath at) {
					rule.apply((Validation) validation, value, at);
				}

			};
		}

	}

}
