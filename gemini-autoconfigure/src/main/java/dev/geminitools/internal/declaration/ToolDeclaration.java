package dev.geminitools.internal.declaration;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

import dev.geminitools.internal.binding.MethodInput;
import dev.geminitools.internal.schema.SchemaRoots;
import dev.geminitools.internal.schema.SchemaText;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.validation.ValueCheck;
import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.schema.ProcessedSchema;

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

	private final LazyCheck check;

	private final byte[] json;

	private ToolDeclaration(String name, String wireName, String description, ProcessedSchema schema, boolean wrapped,
			LazyCheck check) {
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
		return of(name, description, inputSchema, postProcessor, () -> {
		});
	}

	static ToolDeclaration of(String name, String description, String inputSchema,
			GeminiSchemaPostProcessor postProcessor, Runnable onGrowth) {
		boolean wrapped = !SchemaRoots.describesObject(SchemaText.parse(inputSchema));
		String original = wrapped ? SchemaRoots.wrap(inputSchema, WRAPPER_PROPERTY) : inputSchema;
		LazyCheck check = new LazyCheck(name, original, onGrowth);
		return new ToolDeclaration(name, WireNames.of(name), description, postProcessor.processToolSchema(original),
				wrapped, check);
	}

	ToolDeclaration withWireName(String wireName) {
		return new ToolDeclaration(this.name, wireName, this.description, this.schema, this.wrapped, this.check);
	}

	// A copy that sends another schema to Gemini. Arguments are still checked against the
	// original.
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

	// About how many bytes this declaration holds. That grows when its check is compiled.
	public long weight() {
		long repairs = this.schema.repairs()
			.stream()
			.mapToLong((repair) -> 150L + repair.pointer().length() + repair.description().length())
			.sum();
		return 500 + 3L * this.json.length + repairs + this.check.weight();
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

	// Most tools of a large set are never called, so the check is compiled on first use.
	private static final class LazyCheck {

		private final String name;

		private final String schema;

		private final Runnable onCompiled;

		private volatile @Nullable ValueCheck compiled;

		LazyCheck(String name, String schema, Runnable onCompiled) {
			this.name = name;
			this.schema = schema;
			this.onCompiled = onCompiled;
		}

		synchronized ValueCheck get() {
			ValueCheck check = this.compiled;
			if (check == null) {
				check = ValueCheck.forArguments(this.name, SchemaText.parse(this.schema));
				this.compiled = check;
				this.onCompiled.run();
			}
			return check;
		}

		long weight() {
			ValueCheck check = this.compiled;
			return 2L * this.schema.length() + ((check != null) ? check.weight() : 0);
		}

	}

}
