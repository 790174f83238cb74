package dev.geminitools.internal.declaration;

import java.util.function.Supplier;

import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

import dev.geminitools.internal.binding.MethodInput;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.validation.ValueCheck;
import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.schema.ProcessedSchema;
import dev.geminitools.schema.SchemaDocuments;

/**
 * One function as Gemini sees it, and the check of its arguments.
 */
public final class ToolDeclaration {

	public static final String WRAPPER_PROPERTY = MethodInput.WRAPPER_PROPERTY;

	private final String name;

	private final String wireName;

	private final String description;

	private final ProcessedSchema schema;

	private final boolean wrapped;

	private final Supplier<ValueCheck> check;

	private final byte[] json;

	private ToolDeclaration(String name, String wireName, String description, ProcessedSchema schema, boolean wrapped,
			Supplier<ValueCheck> check) {
		this.name = name;
		this.wireName = wireName;
		this.description = description;
		this.schema = schema;
		this.wrapped = wrapped;
		this.check = check;
		ObjectNode declaration = Json.object().put("name", wireName);
		if (!description.isEmpty()) {
			declaration.put("description", description);
		}
		this.json = Json.bytes(declaration.putRawValue("parametersJsonSchema", new RawValue(schema.json())));
	}

	public static ToolDeclaration of(String name, String description, String inputSchema,
			GeminiSchemaPostProcessor postProcessor) {
		boolean wrapped = !SchemaDocuments.describesObject(SchemaDocuments.parse(inputSchema));
		String original = wrapped ? SchemaDocuments.wrap(inputSchema, WRAPPER_PROPERTY) : inputSchema;
		// Most tools of a large set are never called, so the check is compiled on first
		// use.
		Supplier<ValueCheck> check = SingletonSupplier
			.of(() -> ValueCheck.forArguments(name, SchemaDocuments.parse(original)));
		return new ToolDeclaration(name, WireNames.of(name), description, postProcessor.processToolSchema(original),
				wrapped, check);
	}

	ToolDeclaration withWireName(String wireName) {
		return new ToolDeclaration(this.name, wireName, this.description, this.schema, this.wrapped, this.check);
	}

	// Gemini sees the other schema, and the check stays as it is.
	public ToolDeclaration withSchema(ProcessedSchema schema) {
		return new ToolDeclaration(this.name, this.wireName, this.description, schema, this.wrapped, this.check);
	}

	public String name() {
		return this.name;
	}

	public String wireName() {
		return this.wireName;
	}

	public ProcessedSchema schema() {
		return this.schema;
	}

	// Shared between requests: callers must not change it.
	public byte[] json() {
		return this.json;
	}

	public boolean isWrapped() {
		return this.wrapped;
	}

	public ValueCheck.Result check(JsonNode arguments) {
		return this.check.get().check(arguments);
	}

	// The text that the tool receives for Gemini's arguments.
	public String input(JsonNode arguments) {
		JsonNode input = this.wrapped ? arguments.get(WRAPPER_PROPERTY) : arguments;
		return (input != null) ? Json.write(input) : "null";
	}

}
