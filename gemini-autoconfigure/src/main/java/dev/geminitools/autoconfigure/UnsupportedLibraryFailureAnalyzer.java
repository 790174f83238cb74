package dev.geminitools.autoconfigure;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

import dev.geminitools.internal.support.UnsupportedLibraryException;

/**
 * Reports a version of Spring AI, the SDK or another library that the starter cannot work
 * with.
 */
class UnsupportedLibraryFailureAnalyzer extends AbstractFailureAnalyzer<UnsupportedLibraryException> {

	@Override
	protected FailureAnalysis analyze(Throwable rootFailure, UnsupportedLibraryException cause) {
		return new FailureAnalysis(cause.problem(), cause.remedy(), cause);
	}

}
