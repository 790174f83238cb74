package dev.geminitools.internal.execution;

import java.time.Duration;
import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.PatternMatchUtils;

/**
 * How the tools whose names match are run.
 *
 * @param patterns names, in which {@code *} stands for any text
 * @param parallel whether neighbouring calls may run together, or null to leave it
 * @param timeout the limit on each run, or null to leave it
 */
public record ExecutionRule(List<String> patterns, @Nullable Boolean parallel, @Nullable Duration timeout) {

	public ExecutionRule {
		Assert.isTrue(!patterns.isEmpty(), "'match' is missing");
		Assert.isTrue(timeout == null || timeout.compareTo(Duration.ZERO) > 0, "'timeout' must be longer than zero");
		patterns = List.copyOf(patterns);
	}

	boolean matches(String tool) {
		return this.patterns.stream().anyMatch((pattern) -> PatternMatchUtils.simpleMatch(pattern, tool));
	}

}
