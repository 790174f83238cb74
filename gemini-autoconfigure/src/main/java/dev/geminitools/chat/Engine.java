package dev.geminitools.chat;

import java.util.function.Supplier;

import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import reactor.util.context.ContextView;

import dev.geminitools.internal.execution.LoopRounds;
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

	RoundResponses newResponses(GeminiPrompt prompt, ContextView context, boolean streamed) {
		return new RoundResponses(LoopRounds.before(prompt.prompt().getInstructions(), context),
				newUsage(prompt.options()), streamed);
	}

	private TokenUsage newUsage(GoogleGenAiChatOptions requested) {
		Boolean extended = requested.getIncludeExtendedUsageMetadata();
		return new TokenUsage(
				!Boolean.FALSE.equals((extended != null) ? extended : this.options.getIncludeExtendedUsageMetadata()));
	}

}
