package dev.geminitools.tool;

import java.util.List;

import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.validation.ValueCheck;

/**
 * Checks values as the model does for a tool's arguments or a typed answer, and mends
 * what is unambiguous. Instances are thread-safe.
 *
 * @since 0.1.0
 * @deprecated since 0.1.0, because the model checks every call and answer itself
 */
@Deprecated(since = "0.1.0")
public final class SchemaCheck {

	private final ValueCheck check;

	private SchemaCheck(ValueCheck check) {
		this.check = check;
	}

	/**
	 * Create the check of a tool's arguments. It parses a string that holds the number,
	 * boolean, object or array that is due, and removes an optional property's
	 * {@code null} where the schema does not allow it.
	 * @param toolName the name for the log
	 * @param schema the tool's original schema
	 * @return the check, to be kept and reused
	 */
	public static SchemaCheck forArguments(String toolName, JsonNode schema) {
		return new SchemaCheck(ValueCheck.forArguments(toolName, schema));
	}

	/**
	 * Create the check of a typed answer. All it mends is an optional property's
	 * {@code null} where the schema does not allow it.
	 * @param schema the answer's original schema
	 * @return the check, to be kept and reused
	 */
	public static SchemaCheck forAnswer(JsonNode schema) {
		return new SchemaCheck(ValueCheck.forAnswer(schema));
	}

	/**
	 * Check a value, which is never modified.
	 * @param value what the model sent
	 * @return the value to use, and what is still wrong with it
	 */
	public Result check(JsonNode value) {
		ValueCheck.Result result = this.check.check(value);
		return new Result(result.value(), result.violations());
	}

	/**
	 * The outcome of a check.
	 *
	 * @param value the instance that was checked, or a copy if something was mended
	 * @param violations what is wrong and where, in lines for the model; empty if the
	 * value may be used
	 */
	public record Result(JsonNode value, List<String> violations) {
	}

}
