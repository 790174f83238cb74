package dev.geminitools.internal.validation;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

import com.networknt.schema.Error;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.util.ConcurrentLruCache;
import tools.jackson.databind.JsonNode;

/**
 * Checks values against the original schema of a tool or a typed answer, and mends what
 * is unambiguous. The schema is read in its own draft, 2020-12 by default. Nothing is
 * fetched and formats are not asserted. A part of the schema that cannot be used is
 * logged once and left unchecked. Instances are thread-safe.
 */
public final class ValueCheck {

	private static final Log logger = LogFactory.getLog(ValueCheck.class);

	private static final int MAX_LOGGED_PARTS = 10;

	private final String subject;

	private final boolean parseStrings;

	private final SchemaCheckValidator validator;

	/** The validator again, without the rules that some value made too costly. */
	private final ConcurrentLruCache<Set<String>, SchemaCheckValidator> fallbacks;

	private final AtomicBoolean warnedOfLimit = new AtomicBoolean();

	private ValueCheck(String subject, JsonNode schema, boolean parseStrings) {
		JsonNode original = schema.deepCopy();
		SchemaCheckTranslator translator = new SchemaCheckTranslator(original, Set.of());
		this.subject = subject;
		this.parseStrings = parseStrings;
		this.validator = new SchemaCheckValidator(translator.translate());
		this.fallbacks = new ConcurrentLruCache<>(8,
				(skipped) -> new SchemaCheckValidator(new SchemaCheckTranslator(original, skipped).translate()));
		Set<String> unusable = translator.unusableParts();
		if (!unusable.isEmpty()) {
			int more = unusable.size() - MAX_LOGGED_PARTS;
			logger.warn("The schema of " + subject + " is checked without the parts that cannot be used: "
					+ String.join("; ", unusable.stream().limit(MAX_LOGGED_PARTS).toList())
					+ ((more > 0) ? "; and " + more + " more" : ""));
		}
	}

	/**
	 * Create the check of a tool's arguments. It parses a string that holds the number,
	 * boolean, object or array that is due, and removes an optional property's
	 * {@code null} where the schema does not allow it.
	 * @param toolName the name for the log
	 * @param schema the tool's original schema
	 * @return the check, to be kept and reused
	 */
	public static ValueCheck forArguments(String toolName, JsonNode schema) {
		return new ValueCheck("tool '" + toolName + "'", schema, true);
	}

	/**
	 * Create the check of a typed answer. All it mends is an optional property's
	 * {@code null} where the schema does not allow it.
	 * @param schema the answer's original schema
	 * @return the check, to be kept and reused
	 */
	public static ValueCheck forAnswer(JsonNode schema) {
		return new ValueCheck("the answer", schema, false);
	}

	/**
	 * Check a value, which is never modified.
	 * @param value what the model sent
	 * @return the value to use, and what is still wrong with it
	 */
	public Result check(JsonNode value) {
		try {
			return check(value, this.validator, Set.of());
		}
		catch (StackOverflowError ex) {
			warnOfLimit("its references nest too deeply");
			return new Result(value, List.of());
		}
	}

	private Result check(JsonNode value, SchemaCheckValidator validator, Set<String> skipped) {
		try {
			List<Error> errors = validator.validate(value);
			return errors.isEmpty() ? new Result(value, List.of()) : mend(value, errors, validator);
		}
		catch (SchemaCheckLimitException ex) {
			warnOfLimit(SchemaCheckMessages.abbreviate(ex.rule()) + " is too costly to evaluate");
			Set<String> more = new HashSet<>(skipped);
			more.add(ex.rule());
			return check(value, this.fallbacks.get(more), more);
		}
	}

	private Result mend(JsonNode value, List<Error> errors, SchemaCheckValidator validator) {
		try {
			SchemaCheckFaults faults = new SchemaCheckFaults(validator);
			ArgumentMender.Outcome outcome = new ArgumentMender(faults, this.parseStrings).mend(value, errors);
			return new Result(outcome.value(), SchemaCheckMessages.describe(outcome.faults(), faults));
		}
		catch (StackOverflowError ex) {
			return new Result(value, List.of("top level: breaks the schema, and nests too deeply to say where"));
		}
	}

	private void warnOfLimit(String reason) {
		if (this.warnedOfLimit.compareAndSet(false, true)) {
			logger.warn("The schema of " + this.subject + " cannot be checked in full for some values: " + reason);
		}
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
