package dev.geminitools.internal.plan;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

import dev.geminitools.capability.Capability;
import dev.geminitools.error.GeminiApiException;
import dev.geminitools.error.GeminiHttpError;
import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.support.Json;

/**
 * Explains a 400 that gives no reason. Gemini answers so when its budget for array sizes
 * is spent, but also for many faults that have nothing to do with a schema.
 *
 * @param plan the refused request
 * @param changedOptions what differs from an accepted request with the same schemas, or
 * {@code null} if there was none
 */
record BareRefusal(RequestPlan plan, @Nullable List<String> changedOptions) {

	private static final String REASON = "Request contains an invalid argument.";

	// Gemini's budget for the sum of maxItems was measured at about 960. This is far
	// lower, because the budget moves and items() counts a definition only once, however
	// often it is referred to.
	private static final int SUSPICIOUS_ITEMS = 64;

	// Long lists of enum values or properties are the other documented causes of this
	// 400.
	private static final int SUSPICIOUS_CHOICES = 100;

	static boolean is(GeminiHttpError error) {
		return error.statusCode() == 400 && error.reason().strip().equals(REASON);
	}

	boolean suspectsBounds() {
		return !suspects(BareRefusal::items, SUSPICIOUS_ITEMS).isEmpty();
	}

	GeminiApiException explain(GeminiApiException ex, String newMessages) {
		if (this.changedOptions != null) {
			if (this.plan.schemas().isEmpty() && this.changedOptions.isEmpty()) {
				return ex;
			}
			return new GeminiApiException(ex.getError(), List.of(), "Gemini has accepted a request "
					+ (this.plan.schemas().isEmpty() ? "to this model" : "with the same schemas")
					+ ". What has changed since: " + Stream.concat(this.changedOptions.stream(), Stream.of(newMessages))
						.collect(Collectors.joining(", "))
					+ ".");
		}
		List<String> owners = suspects(BareRefusal::items, SUSPICIOUS_ITEMS);
		if (!owners.isEmpty()) {
			return blame(ex, owners, "Lower its maxItems, or set " + Capability.BOUNDS_IN_SCHEMAS.propertyName()
					+ ": false under gemini-tools.models.");
		}
		owners = suspects(BareRefusal::choices, SUSPICIOUS_CHOICES);
		return owners.isEmpty() ? ex : blame(ex, owners, "Give it fewer enum values or properties.");
	}

	private GeminiApiException blame(GeminiApiException ex, List<String> owners, String remedy) {
		List<String> tools = owners.stream()
			.flatMap((owner) -> this.plan.declared()
				.functions()
				.stream()
				.map(ToolDeclaration::name)
				.filter((name) -> owner.equals(RequestPlan.ownerOf(name))))
			.toList();
		return new GeminiApiException(ex.getError(), tools,
				"Gemini often says this of a schema that is too complex. The likeliest is that of "
						+ String.join(", then ", owners) + ". " + remedy);
	}

	// The owners of the schemas that have a cost, the costliest first. Empty when the sum
	// of the costs is below the threshold, or Gemini has lately accepted these schemas.
	private List<String> suspects(ToDoubleFunction<JsonNode> cost, int suspicious) {
		if (this.changedOptions != null) {
			return List.of();
		}
		Map<String, Double> costs = new LinkedHashMap<>();
		this.plan.schemas()
			.forEach((owner, schema) -> costs.put(owner, cost.applyAsDouble(Json.MAPPER.readTree(schema))));
		if (costs.values().stream().mapToDouble(Double::doubleValue).sum() < suspicious) {
			return List.of();
		}
		return costs.entrySet()
			.stream()
			.filter((entry) -> entry.getValue() > 0)
			.sorted(Map.Entry.<String, Double>comparingByValue().reversed())
			.limit(SchemaBlame.MAX_SUSPECTS)
			.map(Map.Entry::getKey)
			.toList();
	}

	// Gemini unrolls an array up to its maxItems or minItems, so nested limits multiply.
	private static double items(JsonNode schema) {
		double inner = schema.valueStream().mapToDouble(BareRefusal::items).sum();
		double limit = Math.max(schema.path("maxItems").doubleValue(0), schema.path("minItems").doubleValue(0));
		return (limit > 0) ? limit * Math.max(1, inner) : inner;
	}

	// Many small schemas are no sign of trouble, so only a long list counts.
	private static double choices(JsonNode schema) {
		int own = Math.max(schema.path("enum").size(), schema.path("properties").size());
		return ((own >= SUSPICIOUS_CHOICES) ? own : 0) + schema.valueStream().mapToDouble(BareRefusal::choices).sum();
	}

}
