package dev.geminitools.chat;

import java.util.function.Supplier;

import dev.geminitools.internal.execution.LoopRound;
import dev.geminitools.internal.options.GeminiOptions;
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
record ModelComponents(RequestPlanner planner, Supplier<GeminiTransport> transport, Retries retries,
		GeminiMeters meters, RetirementNotices retirements, GeminiOptions options, int maxCorrections,
		boolean validateArguments, boolean validateOutput) {

	static ModelComponents of(GeminiChatModelBuilder settings, GeminiOptions options, SpringAiMapping springAi) {
		GeminiMeters meters = new GeminiMeters(settings.meterRegistry, settings.observationRegistry);
		return new ModelComponents(new RequestPlanner(springAi, settings.planSettings()),
				GeminiTransport.lazy(settings.client, settings.transientStatus),
				new Retries(settings.retryPolicy, settings.maxRetryWait, meters), meters, new RetirementNotices(),
				options, settings.maxCorrections, settings.validateArguments, settings.validateOutput);
	}

	GeminiPrompt promptOf(LoopRound round) {
		return GeminiPrompt.of(round.prompt(), this.options, round.loop()::adopt)
			.with(round.loop().execution().javaTools().types());
	}

	RoundResponses newResponses(LoopRound round, GeminiPrompt prompt, boolean streamed) {
		return new RoundResponses(round,
				new TokenUsage(!Boolean.FALSE.equals(prompt.options().getIncludeExtendedUsageMetadata())), streamed);
	}

}
