package dev.geminitools.internal.plan;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.capability.LearnedRepair;
import dev.geminitools.error.GeminiHttpError;

/**
 * A change to an HTTP request that keeps its meaning, and the text of the 400 that calls
 * for it.
 */
public enum RefusalRepair {

	FINAL_USER_TURN("ending with a model turn", Capability.REQUIRES_FINAL_USER_TURN, true,
			"A history that ends with the model's turn gets a closing user turn"),

	MISSING_SIGNATURE("missing a thought_signature", Capability.REQUIRES_THOUGHT_SIGNATURES, true,
			"Calls without a signature get a placeholder"),

	INVALID_SIGNATURE("(corrupted|invalid) thought signature", null, true,
			"Stored signatures are replaced by placeholders"),

	RESULT_MEDIA(
			"multimodal function responses are not supported|unsupported mime type"
					+ "|function_response\\.parts.? is not supported|not supported in .?function_response\\.parts",
			Capability.MEDIA_IN_FUNCTION_RESPONSES, false, "A tool's media follows its result in a content of its own"),

	REFUSED_MEDIA("cannot fetch content|unsupported mime type", null, true,
			"The model gets an error in place of a tool's media"),

	SCHEMA_BOUNDS("too many states|too much branching", Capability.BOUNDS_IN_SCHEMAS, false,
			"Size limits and bounds are sent in descriptions");

	private final Pattern refusal;

	private final @Nullable Capability flag;

	private final boolean value;

	private final String description;

	RefusalRepair(String refusal, @Nullable Capability flag, boolean value, String description) {
		this.refusal = Pattern.compile(refusal, Pattern.CASE_INSENSITIVE);
		this.flag = flag;
		this.value = value;
		this.description = description;
	}

	// The repairs whose pattern matches the error, in the order in which to try them.
	static List<RefusalRepair> askedForBy(GeminiHttpError error) {
		return Arrays.stream(values())
			.filter((repair) -> error.statusCode() == 400 && repair.refusal.matcher(error.reason()).find())
			.toList();
	}

	GeminiCapabilities applyTo(GeminiCapabilities capabilities) {
		return (this.flag != null) ? capabilities.learned(this.flag, this.value) : capabilities;
	}

	LearnedRepair learnedFor(String subject, String model) {
		return new LearnedRepair(subject, this.description, "{match: \"%s\", %s: %s}".formatted(model,
				Objects.requireNonNull(this.flag).propertyName(), this.value));
	}

	String description() {
		return this.description;
	}

}
