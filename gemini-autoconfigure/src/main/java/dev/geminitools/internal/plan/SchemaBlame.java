package dev.geminitools.internal.plan;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

import tools.jackson.databind.JsonNode;

import dev.geminitools.capability.Capability;
import dev.geminitools.error.GeminiApiException;
import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.support.Json;

/**
 * Works out which tool's declaration a 400 is about. Gemini names an index, a path inside
 * a schema, or nothing.
 */
public final class SchemaBlame {

	private static final Pattern INDEX = Pattern.compile("(?i)function_?declarations\\[(\\d{1,4})]");

	private static final Pattern ABOUT_SCHEMA = Pattern
		.compile("(?i)schema|function_?declaration|ref loop|for serving|must be a number");

	private static final Pattern ABOUT_OUTPUT = Pattern.compile("(?i)generation_?config|response_?(json_?)?schema");

	private static final Pattern PROPERTY = Pattern.compile("properties\\.([\\w-]+)|property '([^']+)'");

	private static final String BARE = "Request contains an invalid argument.";

	private static final int MAX_SUSPECTS = 5;

	private SchemaBlame() {
	}

	public static GeminiApiException assign(GeminiApiException ex, RequestPlan plan) {
		String reason = ex.getError().reason();
		List<ToolDeclaration> functions = plan.declared().functions();
		if (ex.getError().statusCode() == 400 && reason.strip().equals(BARE)) {
			return guess(ex, plan);
		}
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

	// This is all that Gemini says when its budget for array sizes is spent.
	private static GeminiApiException guess(GeminiApiException ex, RequestPlan plan) {
		Map<String, String> schemas = plan.schemas();
		if (schemas.isEmpty()) {
			return ex;
		}
		Map<String, Double> costs = new HashMap<>();
		schemas.forEach((owner, schema) -> costs.put(owner, cost(Json.MAPPER.readTree(schema))));
		List<String> owners = schemas.keySet()
			.stream()
			.sorted(Comparator.<String, Double>comparing(costs::get).reversed())
			.limit(MAX_SUSPECTS)
			.toList();
		List<String> tools = owners.stream()
			.flatMap((owner) -> plan.declared()
				.functions()
				.stream()
				.map(ToolDeclaration::name)
				.filter((name) -> owner.equals(RequestPlan.ownerOf(name))))
			.toList();
		return new GeminiApiException(ex.getError(), tools,
				"Gemini often says this of a schema that is too complex. The likeliest is that of "
						+ String.join(", then ", owners) + ". Lower its maxItems, or set "
						+ Capability.BOUNDS_IN_SCHEMAS.propertyName() + ": false under gemini-tools.models.");
	}

	// Gemini unrolls an array up to its limit.
	private static double cost(JsonNode schema) {
		double parts = 1 + schema.valueStream().mapToDouble(SchemaBlame::cost).sum();
		return parts * Math.max(1, schema.path("maxItems").asDouble(1));
	}

	// Those that have every property that Gemini mentions; the largest first, since the
	// rest of its complaints are about size.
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
