package dev.geminitools.autoconfigure;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

import dev.geminitools.error.GeminiCombinationException;

/**
 * Reports a configured combination that the model cannot serve.
 */
class CombinationFailureAnalyzer extends AbstractFailureAnalyzer<GeminiCombinationException> {

	@Override
	protected FailureAnalysis analyze(Throwable rootFailure, GeminiCombinationException cause) {
		String flag = (cause.getFlag() != null) ? " (flag " + cause.getFlag() + " is false)" : "";
		return new FailureAnalysis("The application asks for " + cause.getCombination() + ", which model '"
				+ cause.getModel() + "' cannot serve" + flag + ".", cause.getRemedy(), cause);
	}

}
