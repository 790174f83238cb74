package dev.geminitools.internal.support;

import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.retry.NonTransientAiException;
import org.springframework.ai.retry.TransientAiException;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiCombinationException;
import dev.geminitools.error.GeminiSchemaException;
import dev.geminitools.error.GeminiTransientApiException;

/**
 * Counts a round's further attempts by reason, refusals, and the tokens that Spring AI
 * does not count. Each further attempt is also an event on the model's observation. Every
 * tag value comes from a fixed set or is a model's name.
 */
public final class GeminiMeters {

	private static final Map<String, String> TOKEN_TYPES = Map.of("thoughtsTokenCount", "thought",
			"cachedContentTokenCount", "cached", "toolUsePromptTokenCount", "tool-use");

	private final Supplier<@Nullable MeterRegistry> registry;

	private final ObservationRegistry observations;

	public GeminiMeters(Supplier<@Nullable MeterRegistry> registry, ObservationRegistry observations) {
		this.registry = registry;
		this.observations = observations;
	}

	public void spent(String model, JsonNode usage) {
		TOKEN_TYPES.forEach((field, type) -> {
			long tokens = usage.path(field).longValue(0);
			MeterRegistry registry = (tokens > 0) ? this.registry.get() : null;
			if (registry != null) {
				Counter.builder("gemini.tools.tokens")
					.description("Thought, cached and tool-use tokens")
					.tags("type", type, "model", model)
					.register(registry)
					.increment((double) tokens);
			}
		});
	}

	public void corrected(Enum<?> reason) {
		event("gemini.correction", tag(reason));
		count("gemini.tools.corrections", "Times that Gemini was asked again after a bad call or answer", tag(reason));
	}

	public void retried(TransientAiException cause) {
		String reason = "connection";
		if (cause instanceof GeminiTransientApiException api) {
			int statusCode = api.getError().statusCode();
			reason = (statusCode >= 500) ? "server-error" : "client-error";
			reason = (statusCode != 429) ? reason : "rate-limit";
		}
		event("gemini.retry", reason);
		count("gemini.tools.retries", "Requests that were sent again after a transient failure", reason);
	}

	public void repaired(Enum<?> reason) {
		event("gemini.repair", tag(reason));
		count("gemini.tools.repairs", "Requests that were repaired and sent again after Gemini refused them",
				tag(reason));
	}

	public void fellBack(String model, boolean rateLimit) {
		String reason = rateLimit ? "rate-limit" : "server-error";
		event("gemini.fallback", reason + ", to " + model);
		count("gemini.tools.fallbacks", "Requests that went to the next model because one was overloaded", reason,
				"model", model);
	}

	public void refused(NonTransientAiException cause) {
		String reason = (cause instanceof GeminiSchemaException) ? "schema" : "request";
		count("gemini.tools.refusals", "Requests that were refused before they were sent",
				(cause instanceof GeminiCombinationException) ? "combination" : reason);
	}

	private static String tag(Enum<?> reason) {
		return reason.name().toLowerCase(Locale.ROOT).replace('_', '-');
	}

	// The current observation is the chat model's, because a round runs in its scope.
	private void event(String name, String reason) {
		Observation current = this.observations.getCurrentObservation();
		if (current != null) {
			current.event(Observation.Event.of(name, name + ": " + reason));
		}
	}

	private void count(String name, String description, String reason, String... tags) {
		MeterRegistry registry = this.registry.get();
		if (registry != null) {
			Counter.builder(name)
				.description(description)
				.tag("reason", reason)
				.tags(tags)
				.register(registry)
				.increment();
		}
	}

}
