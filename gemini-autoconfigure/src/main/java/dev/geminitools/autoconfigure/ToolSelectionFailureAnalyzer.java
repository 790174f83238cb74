package dev.geminitools.autoconfigure;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

import dev.geminitools.error.ToolSelectionException;

/**
 * Reports a {@link ToolSelectionException} as a cause and a remedy.
 */
class ToolSelectionFailureAnalyzer extends AbstractFailureAnalyzer<ToolSelectionException> {

	@Override
	protected FailureAnalysis analyze(Throwable rootFailure, ToolSelectionException cause) {
		return new FailureAnalysis(cause.getProblem(), cause.getRemedy(), cause);
	}

}
