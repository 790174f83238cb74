package dev.geminitools.schema;

import java.util.List;

import org.springframework.util.Assert;

import dev.geminitools.error.GeminiSchemaException;
import dev.geminitools.internal.schema.RepairLog;
import dev.geminitools.internal.schema.SchemaGraph;
import dev.geminitools.internal.schema.SchemaReading;
import dev.geminitools.internal.schema.SchemaText;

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

	private final SchemaFitting fitting;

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
		this.fitting = new SchemaFitting(maxDepth);
		this.userRules = List.copyOf(userRules);
	}

	/**
	 * Prepare the schema of a tool's arguments. Its root becomes an object, so put a
	 * schema that describes anything else beneath a property first.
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
		SchemaGraph graph = new UserRules(this.userRules, tool, log).applyTo(SchemaText.parse(json));
		SchemaReading.read(graph);
		this.fitting.fit(graph, tool);
		return new ProcessedSchema(SchemaText.write(graph.root().toJson()), log.repairs()
			.stream()
			.map((repair) -> new SchemaRepair(repair.rule(), repair.pointer(), repair.description(), repair.loosens()))
			.toList());
	}

}
