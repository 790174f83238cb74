package dev.geminitools.schema;

import java.util.List;

import org.springframework.util.Assert;

import dev.geminitools.error.GeminiSchemaException;

/**
 * Rewrites the parts of a JSON Schema that Gemini refuses and leaves the rest as written.
 * A value that was valid stays valid. Instances are thread-safe and cache nothing.
 *
 * @since 0.1.0
 */
public class GeminiSchemaPostProcessor {

	/**
	 * The deepest nesting of {@code properties} that Gemini is reported to accept.
	 */
	public static final int DEFAULT_MAX_DEPTH = 15;

	private static final List<GeminiRule> FIRST_RULES = List.of(new DialectRule(), new BrokenPartRule(),
			new ExclusiveBoundRule(), new TupleRule(), new DanglingReferenceRule(), new RequiredRule(),
			new ReferenceLoopRule());

	private static final GeminiRule TOOL_ROOT_RULE = new ToolRootRule();

	private final List<GeminiRule> finalRules;

	private final List<SchemaRule> userRules;

	public GeminiSchemaPostProcessor() {
		this(DEFAULT_MAX_DEPTH, List.of());
	}

	/**
	 * Create a post-processor with its own depth limit and further rules.
	 * @param maxDepth how many levels of {@code properties} are kept
	 * @param userRules the rules to run, in order, before the built-in ones
	 */
	public GeminiSchemaPostProcessor(int maxDepth, List<SchemaRule> userRules) {
		Assert.isTrue(maxDepth > 0, () -> "The maximum schema depth must be at least 1, but is " + maxDepth);
		this.finalRules = List.of(new ReferenceTargetRule(), new DepthRule(maxDepth), new DynamicReferenceRule(),
				new LooseningRule());
		this.userRules = List.copyOf(userRules);
	}

	/**
	 * Prepare the schema of a tool's arguments. Its root becomes an object, so
	 * {@linkplain SchemaDocuments#wrap wrap} a schema that describes anything else first.
	 * @param json the schema, blank for a tool without arguments
	 * @return the value for {@code parametersJsonSchema}
	 * @throws GeminiSchemaException if the schema is not JSON or is past a limit
	 */
	public ProcessedSchema processToolSchema(String json) {
		return process(json, true);
	}

	/**
	 * Prepare the schema of an answer.
	 * @param json the schema
	 * @return the value for {@code responseJsonSchema}
	 * @throws GeminiSchemaException if the schema is not JSON or is past a limit
	 */
	public ProcessedSchema processOutputSchema(String json) {
		return process(json, false);
	}

	private ProcessedSchema process(String json, boolean tool) {
		RepairLog log = new RepairLog();
		SchemaGraph graph = new UserRules(this.userRules, tool, log).applyTo(SchemaDocuments.parse(json));
		FIRST_RULES.forEach((rule) -> rule.apply(graph));
		if (tool) {
			TOOL_ROOT_RULE.apply(graph);
		}
		// A cut can strand the target of a reference, and a moved target can be too deep.
		int changes;
		do {
			changes = log.changes();
			this.finalRules.forEach((rule) -> rule.apply(graph));
		}
		while (log.changes() > changes);
		return new ProcessedSchema(SchemaDocuments.write(graph.root().toJson()), log.repairs());
	}

}
