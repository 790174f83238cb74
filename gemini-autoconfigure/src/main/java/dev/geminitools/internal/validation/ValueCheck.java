package dev.geminitools.internal.validation;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.schema.EcmaPattern;
import dev.geminitools.internal.schema.OldDrafts;
import dev.geminitools.internal.schema.RepairLog;
import dev.geminitools.internal.schema.SchemaGraph;
import dev.geminitools.internal.schema.SchemaLinker;
import dev.geminitools.internal.schema.SchemaReading;

/**
 * Checks values against what a schema means, and mends what is unambiguous. A value that
 * cannot be checked within the limits is refused. Instances are thread-safe.
 */
public final class ValueCheck {

	private static final Log logger = LogFactory.getLog(ValueCheck.class);

	private static final int MAX_LOGGED_PARTS = 10;

	// Repairs that need no warning: they lose no constraint that the author could have
	// meant, or only follow from another repair that is logged.
	private static final Set<String> UNLOGGED = Set.of("undeclared-required", "above-loosened");

	private final String subject;

	private final boolean parseStrings;

	private final boolean offersNull;

	private final CompiledSchema schema;

	private final AtomicBoolean warnedOfLimit = new AtomicBoolean();

	private ValueCheck(String subject, JsonNode schema, boolean parseStrings, boolean offersNull) {
		this.offersNull = offersNull;
		this.subject = subject;
		this.parseStrings = parseStrings;
		this.schema = new CompiledSchema(read(subject, schema));
	}

	// A method of its own, so that a large schema's SchemaGraph can be collected before
	// compiling starts.
	private static LinkedSchema read(String subject, JsonNode schema) {
		SchemaGraph graph = new SchemaGraph(new SchemaLinker(schema), new RepairLog());
		SchemaReading.read(graph);
		SchemaReading.openEndlessLoops(graph);
		SchemaReading.trustFormats(graph);
		OldDrafts.upgrade(graph);
		List<String> unusable = graph.log()
			.repairs()
			.stream()
			.filter((repair) -> repair.loosens() && !UNLOGGED.contains(repair.rule()))
			.map((repair) -> "#" + repair.pointer() + " (" + repair.description() + ")")
			.toList();
		if (!unusable.isEmpty()) {
			int more = unusable.size() - MAX_LOGGED_PARTS;
			logger.warn("The schema of " + subject + " is checked without the parts that cannot be used: "
					+ String.join("; ", unusable.stream().limit(MAX_LOGGED_PARTS).toList())
					+ ((more > 0) ? "; and " + more + " more" : ""));
		}
		return new LinkedSchema(graph);
	}

	// The check parses a string that holds JSON of the expected type. It also removes an
	// optional property whose value is a null, or a "" for an enum, that the schema
	// refuses.
	public static ValueCheck forArguments(String toolName, JsonNode schema) {
		return new ValueCheck("tool '" + toolName + "'", schema, true, false);
	}

	// The check only removes an optional property's refused null or "". It parses no
	// strings.
	public static ValueCheck forAnswer(JsonNode schema) {
		return new ValueCheck("the answer", schema, false, false);
	}

	// Mends as for arguments, since Spring AI's binder takes "4" for 4. The model is told
	// where a missing property may be null, so that it need not invent a value.
	public static ValueCheck forPromptedAnswer(JsonNode schema) {
		return new ValueCheck("the answer", schema, true, true);
	}

	// About how many bytes this check holds.
	public long weight() {
		return this.schema.source().weight();
	}

	// The value is never modified.
	public Result check(JsonNode value) {
		Validation validation = new Validation(this.schema);
		Result result = new Result(value, List.of());
		String verdict = "is";
		try {
			if (!validation.accepts(value)) {
				verdict = "does not fit the schema, and is";
				Mender.Outcome outcome = new Mender(validation, this.parseStrings).mend(this.schema.root(), value);
				result = new Result(outcome.value(),
						FaultMessages.describe(outcome.faults(), validation.names(), this.offersNull));
			}
		}
		catch (Validation.LimitException | EcmaPattern.TooCostlyException | StackOverflowError ex) {
			String excess = (ex instanceof StackOverflowError) ? "too deep"
					: Objects.requireNonNullElse(ex.getMessage(), "too long");
			validation.unchecked().add(FaultMessages.line(Validation.ROOT, verdict + " " + excess + " to check"));
		}
		if (validation.unchecked().isEmpty()) {
			return result;
		}
		if (this.warnedOfLimit.compareAndSet(false, true)) {
			logger.warn("Refused a value for " + this.subject + " that is past a limit of the check: "
					+ validation.unchecked());
		}
		return new Result(result.value(),
				Stream.concat(validation.unchecked().stream(), result.violations().stream()).toList());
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
