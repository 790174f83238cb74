package dev.geminitools.internal.plan;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

import dev.geminitools.error.GeminiApiException;
import dev.geminitools.internal.declaration.ToolDeclaration;

/**
 * Works out which tool's declaration a 400 is about. Gemini names an index, a path inside
 * a schema, or nothing.
 */
final class SchemaBlame {

	private static final Pattern INDEX = Pattern.compile("(?i)function_?declarations\\[(\\d{1,4})]");

	private static final Pattern ABOUT_SCHEMA = Pattern
		.compile("(?i)schema|function_?declaration|ref loop|for serving|must be a number");

	private static final Pattern ABOUT_OUTPUT = Pattern.compile("(?i)generation_?config|response_?(json_?)?schema");

	private static final Pattern PROPERTY = Pattern.compile("properties\\.([\\w-]+)|property '([^']+)'");

	static final int MAX_SUSPECTS = 5;

	private SchemaBlame() {
	}

	static GeminiApiException assign(GeminiApiException ex, RequestPlan plan) {
		String reason = ex.getError().reason();
		List<ToolDeclaration> functions = plan.declared().functions();
		if (ex.getError().statusCode() != 400 || !ABOUT_SCHEMA.matcher(reason).find()) {
			return ex;
		}
		List<String> names = INDEX.matcher(reason)
			.results()
			.map((index) -> Integer.parseInt(index.group(1)))
			.filter((index) -> index < functions.size())
			.map((index) -> functions.get(index).name())
			.distinct()
			.toList();
		if (names.isEmpty() && !ABOUT_OUTPUT.matcher(reason).find()) {
			names = suspects(reason, functions);
		}
		return names.isEmpty() ? ex : new GeminiApiException(ex.getError(), names);
	}

	// The tools whose schemas have every property that the error mentions. The largest
	// come first, because Gemini's other complaints are about size.
	private static List<String> suspects(String reason, List<ToolDeclaration> functions) {
		List<String> properties = PROPERTY.matcher(reason)
			.results()
			.map((property) -> "\"" + Objects.requireNonNullElse(property.group(1), property.group(2)) + "\"")
			.toList();
		return functions.stream()
			.filter((function) -> properties.stream().allMatch(function.schema().json()::contains))
			.sorted(Comparator.comparingInt((ToolDeclaration function) -> function.json().length).reversed())
			.limit(MAX_SUSPECTS)
			.map(ToolDeclaration::name)
			.toList();
	}

}
