package dev.geminitools.internal.plan;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import reactor.util.context.Context;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.support.WeightedCache;
import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.schema.ProcessedSchema;
import dev.geminitools.schema.SchemaRule;

/**
 * Moves a sent schema's size limits and bounds into its descriptions, for Gemini cannot
 * serve a schema with too many of them.
 */
final class DescribedBounds implements SchemaRule {

	static final List<String> KEYWORDS = List.of("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum",
			"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties");

	// These schemas have been through DepthRule already, so nothing is cut again.
	private static final int ANY_DEPTH = 256;

	private static final int CACHED_CHARACTERS = 4 << 20;

	private final GeminiSchemaPostProcessor processor = new GeminiSchemaPostProcessor(ANY_DEPTH, List.of(this));

	private final WeightedCache<String, ProcessedSchema> results = new WeightedCache<>(CACHED_CHARACTERS,
			(sent, result) -> sent.length() + result.toString().length());

	ProcessedSchema of(String sent) {
		return this.results.get(sent, () -> this.processor.processOutputSchema(sent));
	}

	ToolDeclaration of(ToolDeclaration function) {
		ProcessedSchema described = of(function.schema().json());
		return described.repairs().isEmpty() ? function : function.withSchema(new ProcessedSchema(described.json(),
				Stream.concat(function.schema().repairs().stream(), described.repairs().stream()).toList()));
	}

	@Override
	public void apply(ObjectNode schema, Context context) {
		String bounds = KEYWORDS.stream()
			.filter(schema::has)
			.map((keyword) -> keyword + ": " + schema.get(keyword))
			.collect(Collectors.joining(", "));
		if (!bounds.isEmpty()) {
			schema.remove(KEYWORDS)
				.put("description", (Json.string(schema, "description") + " (" + bounds + ")").strip());
			context.loosened("Moved into the description: " + bounds);
		}
	}

	@Override
	public String name() {
		return "described-bounds";
	}

}
