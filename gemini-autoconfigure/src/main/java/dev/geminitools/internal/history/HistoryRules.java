package dev.geminitools.internal.history;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.GeminiCapabilities;

/**
 * What decides how messages are written, besides the messages themselves.
 *
 * @param capabilities the flags of the model that is asked
 * @param replaceSignatures whether the placeholder stands in for every stored signature
 * @param cachedContent whether the conversation starts in cached content
 * @param toolMediaRefused whether Gemini has refused an address or a type of media
 */
public record HistoryRules(GeminiCapabilities capabilities, boolean replaceSignatures, boolean cachedContent,
		boolean toolMediaRefused) {

	// Whether a stored ModelTurn is written the same under both sets of rules.
	boolean writesLike(HistoryRules other) {
		GeminiCapabilities flags = other.capabilities;
		return this.replaceSignatures == other.replaceSignatures && this.capabilities.backend() == flags.backend()
				&& this.capabilities.model().equals(flags.model()) && this.capabilities
					.has(Capability.REQUIRES_THOUGHT_SIGNATURES) == flags.has(Capability.REQUIRES_THOUGHT_SIGNATURES);
	}

}
