package dev.geminitools.autoconfigure;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.util.StringUtils;

import dev.geminitools.internal.execution.ExecutionRule;

/**
 * One entry of {@code gemini-tools.execution}. What is not set keeps its value.
 *
 * @since 0.1.0
 */
public class ExecutionProperties {

	/**
	 * Name of a tool, in which * stands for any text. Several are separated by commas.
	 */
	private @Nullable String match;

	/**
	 * Whether neighbouring calls of such tools may run together.
	 */
	private @Nullable Boolean parallel;

	/**
	 * Limit on each run of the tool. A bare number is seconds.
	 */
	@DurationUnit(ChronoUnit.SECONDS)
	private @Nullable Duration timeout;

	/**
	 * Limit on the characters of the tool's result, which is 4000000 unless it is set.
	 */
	private @Nullable Integer maxResult;

	public @Nullable String getMatch() {
		return this.match;
	}

	public void setMatch(@Nullable String match) {
		this.match = match;
	}

	public @Nullable Boolean getParallel() {
		return this.parallel;
	}

	public void setParallel(@Nullable Boolean parallel) {
		this.parallel = parallel;
	}

	public @Nullable Duration getTimeout() {
		return this.timeout;
	}

	public void setTimeout(@Nullable Duration timeout) {
		this.timeout = timeout;
	}

	public @Nullable Integer getMaxResult() {
		return this.maxResult;
	}

	public void setMaxResult(@Nullable Integer maxResult) {
		this.maxResult = maxResult;
	}

	ExecutionRule toRule() {
		return new ExecutionRule(List.of(StringUtils.tokenizeToStringArray(this.match, ",")), this.parallel,
				this.timeout, this.maxResult);
	}

}
