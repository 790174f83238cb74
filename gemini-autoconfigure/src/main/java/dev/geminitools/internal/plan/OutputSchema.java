package dev.geminitools.internal.plan;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.schema.SchemaText;
import dev.geminitools.internal.validation.NullTolerance;
import dev.geminitools.internal.validation.ValueCheck;
import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.schema.ProcessedSchema;

/**
 * An answer's schema in the forms that the modes need, each made on first use.
 */
public final class OutputSchema {

	private static final Log logger = LogFactory.getLog(OutputSchema.class);

	private static final String ANSWER_FUNCTION = "final_answer";

	private static final String ANSWER_DESCRIPTION = "Gives the final answer to the user. Call it once, on its own, when you need no other tool.";

	private static final List<String> OBJECT_SHAPES = List.of("properties", "patternProperties", "$ref", "anyOf",
			"oneOf", "allOf");

	private final boolean holdsMap;

	private final Supplier<String> responseSchema;

	private final Supplier<ValueCheck> check;

	private final Supplier<ValueCheck> promptedCheck;

	private final Supplier<ToolDeclaration> answerFunction;

	OutputSchema(String json, GeminiSchemaPostProcessor postProcessor) {
		JsonNode schema = SchemaText.parse(json);
		this.holdsMap = holdsMap(schema);
		this.check = SingletonSupplier.of(() -> ValueCheck.forAnswer(schema));
		this.promptedCheck = SingletonSupplier.of(() -> ValueCheck.forPromptedAnswer(NullTolerance.of(schema)));
		this.responseSchema = SingletonSupplier.of(() -> reported(postProcessor.processOutputSchema(json)).json());
		this.answerFunction = SingletonSupplier.of(() -> {
			ToolDeclaration function = ToolDeclaration.of(ANSWER_FUNCTION, ANSWER_DESCRIPTION, json, postProcessor);
			reported(function.schema());
			return function;
		});
	}

	// Spring AI's converter describes a Map as an object without properties, which Gemini
	// leaves empty.
	private static boolean holdsMap(JsonNode node) {
		JsonNode type = node.path("type");
		boolean object = (type.isArray() ? type.valueStream() : Stream.of(type))
			.anyMatch((name) -> "object".equals(name.stringValue("")));
		if (object && OBJECT_SHAPES.stream().noneMatch(node::has) && !node.path("additionalProperties").isObject()) {
			return true;
		}
		return node.valueStream().anyMatch(OutputSchema::holdsMap);
	}

	private ProcessedSchema reported(ProcessedSchema schema) {
		if (this.holdsMap) {
			logger.warn(
					"An output type holds a Map, which Gemini returns empty in native and tool mode. Use the converter of GeminiOutputConverters, or the output mode auto or prompted.");
		}
		if (schema.loosened()) {
			logger.warn("Gemini sees a looser output schema than the type has: " + schema.repairs());
		}
		return schema;
	}

	boolean holdsMap() {
		return this.holdsMap;
	}

	String responseSchema() {
		return this.responseSchema.get();
	}

	ToolDeclaration answerFunction() {
		return this.answerFunction.get();
	}

	ValueCheck.Result checkPrompted(JsonNode answer) {
		return this.promptedCheck.get().check(answer);
	}

	ValueCheck.Result check(JsonNode answer) {
		return this.check.get().check(answer);
	}

}
