package dev.geminitools.chat;

import java.util.function.Supplier;

import org.springframework.ai.google.genai.GoogleGenAiChatOptions;

import dev.geminitools.internal.execution.LoopRound;
import dev.geminitools.internal.plan.GeminiPrompt;
import dev.geminitools.internal.plan.RequestPlanner;
import dev.geminitools.internal.support.GeminiMeters;
import dev.geminitools.internal.transport.GeminiTransport;
import dev.geminitools.internal.transport.Retries;
import dev.geminitools.internal.wire.SpringAiMapping;
import dev.geminitools.internal.wire.TokenUsage;

/**
 * The parts of a model that all its requests share.
 */
record Engine(RequestPlanner planner, Supplier<GeminiTransport> transport, Retries retries, GeminiMeters meters,
		GoogleGenAiChatOptions options, int maxCorrections, boolean validateArguments, boolean validateOutput) {

	static Engine of(GeminiChatModelBuilder settings, SpringAiMapping springAi) {
		GeminiMeters meters = new GeminiMeters(settings.meterRegistry);
		return new Engine(new RequestPlanner(springAi, settings.planSettings()),
				GeminiTransport.lazy(settings.client, settings.transientStatus),
				new Retries(settings.retryPolicy, settings.maxRetryWait, meters), meters, settings.options,
				settings.maxCorrections, settings.validateArguments, settings.validateOutput);
	}

	GeminiPrompt promptOf(LoopRound round) {
		return GeminiPrompt.of(round.prompt(), this.options, round.loop()::adopt);
	}

	RoundResponses newResponses(LoopRound round, GeminiPrompt prompt, boolean streamed) {
		return new RoundResponses(round, newUsage(prompt.options()), streamed);
	}

	private TokenUsage newUsage(GoogleGenAiChatOptions requested) {
		Boolean extended = requested.getIncludeExtendedUsageMetadata();
		return new TokenUsage(
				!Boolean.FALSE.equals((extended != null) ? extended : this.options.getIncludeExtendedUsageMetadata()));
	}

}
