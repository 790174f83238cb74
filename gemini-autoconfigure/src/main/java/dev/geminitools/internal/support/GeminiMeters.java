package dev.geminitools.internal.support;

import java.util.Locale;
import java.util.function.Supplier;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.retry.NonTransientAiException;
import org.springframework.ai.retry.TransientAiException;

import dev.geminitools.error.GeminiCombinationException;
import dev.geminitools.error.GeminiSchemaException;
import dev.geminitools.error.GeminiTransientApiException;

/**
 * Counts the reasons to send again, and refusals. Every tag value comes from a fixed set
 * or from the configuration.
 */
public final class GeminiMeters {

	private final Supplier<@Nullable MeterRegistry> registry;

	public GeminiMeters(Supplier<@Nullable MeterRegistry> registry) {
		this.registry = registry;
	}

	public void corrected(Enum<?> reason) {
		count("gemini.tools.corrections", "Times that Gemini was asked again after a bad call or answer", tag(reason));
	}

	public void retried(TransientAiException cause) {
		String reason = "connection";
		if (cause instanceof GeminiTransientApiException api) {
			int statusCode = api.getError().statusCode();
			reason = (statusCode >= 500) ? "server-error" : "client-error";
			reason = (statusCode != 429) ? reason : "rate-limit";
		}
		count("gemini.tools.retries", "Requests that were sent again after a transient failure", reason);
	}

	public void repaired(Enum<?> reason) {
		count("gemini.tools.repairs", "Requests that were repaired and sent again after Gemini refused them",
				tag(reason));
	}

	public void fellBack(String model, boolean rateLimit) {
		count("gemini.tools.fallbacks", "Requests that went to the next model because one was overloaded",
				rateLimit ? "rate-limit" : "server-error", "model", model);
	}

	public void refused(NonTransientAiException cause) {
		String reason = (cause instanceof GeminiSchemaException) ? "schema" : "request";
		count("gemini.tools.refusals", "Requests that were refused before they were sent",
				(cause instanceof GeminiCombinationException) ? "combination" : reason);
	}

	private static String tag(Enum<?> reason) {
		return reason.name().toLowerCase(Locale.ROOT).replace('_', '-');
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
