package dev.geminitools.internal.execution;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;

import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.PatternMatchUtils;

/**
 * How the tools whose names match are run. What is {@code null} is left as it is.
 *
 * @param patterns names, in which {@code *} stands for any text
 * @param parallel whether neighbouring calls may run together
 * @param timeout the limit on each run
 * @param maxResult the limit on a result's characters
 */
public record ExecutionRule(List<String> patterns, @Nullable Boolean parallel, @Nullable Duration timeout,
		@Nullable Integer maxResult) {

	public ExecutionRule {
		Assert.isTrue(!patterns.isEmpty(), "'match' is missing");
		Assert.isTrue(timeout == null || timeout.compareTo(Duration.ZERO) > 0, "'timeout' must be longer than zero");
		Assert.isTrue(maxResult == null || maxResult > 0, "'max-result' must be 1 or more");
		patterns = List.copyOf(patterns);
	}

	// Later rules win.
	static <T> @Nullable T setting(List<ExecutionRule> rules, String tool,
			Function<ExecutionRule, @Nullable T> setting) {
		T found = null;
		for (ExecutionRule rule : rules) {
			T value = setting.apply(rule);
			found = (value != null && rule.matches(tool)) ? value : found;
		}
		return found;
	}

	private boolean matches(String tool) {
		return this.patterns.stream().anyMatch((pattern) -> PatternMatchUtils.simpleMatch(pattern, tool));
	}

}
