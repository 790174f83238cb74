package dev.geminitools.internal.execution;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.execution.ToolExecutionExceptionProcessor;
import org.springframework.util.function.SingletonSupplier;

import dev.geminitools.internal.approval.PausedTurns;
import dev.geminitools.internal.binding.JavaTypes;
import dev.geminitools.internal.callback.JavaTools;
import dev.geminitools.internal.result.ResultTarget;
import dev.geminitools.internal.springai21.Confirmations;
import dev.geminitools.internal.springai21.DecisionsManagerDecorator;
import dev.geminitools.internal.support.ConfirmationRules;
import dev.geminitools.internal.support.SpringAiLine;
import dev.geminitools.internal.support.ToolManagerDecorator;

/**
 * An application's settings and threads for running tools. A {@code GeminiChatModel} bean
 * is given them, and brings them to every client through its options.
 *
 * @param javaTools describes, binds and writes the application's types
 * @param rules the entries of {@code gemini-tools.execution}
 * @param budget what a request may spend
 * @param confirmation which calls wait for a person
 * @param pausedTurns where those calls wait
 * @param ownProcessor gives the application's own exception processor, if it has one
 * @param ownsGoogleOptions whether each model that takes Google's options is the
 * starter's
 * @param threads the threads that tools run on
 * @param running the tools that run now
 * @param check the check of calls that the model has not handed out
 */
public record ToolExecution(JavaTools javaTools, List<ExecutionRule> rules, Budget budget,
		Supplier<ConfirmationRules> confirmation, PausedTurns pausedTurns,
		Supplier<@Nullable ToolExecutionExceptionProcessor> ownProcessor, BooleanSupplier ownsGoogleOptions,
		ToolThreads threads, RunningTools running, ArgumentCheck check) {

	public ToolExecution(JavaTools javaTools, List<ExecutionRule> rules, Budget budget,
			Supplier<ConfirmationRules> confirmation, PausedTurns pausedTurns,
			Supplier<@Nullable ToolExecutionExceptionProcessor> ownProcessor, BooleanSupplier ownsGoogleOptions) {
		this(javaTools, List.copyOf(rules), budget, SingletonSupplier.of(confirmation), pausedTurns, ownProcessor,
				ownsGoogleOptions, new ToolThreads(), new RunningTools(), new ArgumentCheck());
	}

	// For a model outside an application context.
	static ToolExecution standalone() {
		return new ToolExecution(new JavaTools(new JavaTypes(null), () -> true), List.of(), Budget.UNLIMITED,
				() -> SpringAiLine.HAS_PARTS ? Confirmations.ofMetadata() : ConfirmationRules.NONE,
				PausedTurns.STANDALONE, () -> null, () -> true);
	}

	// Spring AI's manager bean has the rules of confirmation() as its policy.
	public ToolManagerDecorator decorate(ToolCallingManager manager, boolean isSpringAisBean) {
		if (manager instanceof ToolManagerDecorator decorated) {
			return decorated;
		}
		ManagerInterceptor interceptor = new ManagerInterceptor(this, isSpringAisBean);
		return SpringAiLine.HAS_PARTS ? DecisionsManagerDecorator.of(manager, interceptor)
				: new ToolManagerDecorator(manager, interceptor);
	}

	boolean isParallel(String tool) {
		return Boolean.TRUE.equals(ExecutionRule.setting(this.rules, tool, ExecutionRule::parallel));
	}

	@Nullable Duration timeout(String tool) {
		return ExecutionRule.setting(this.rules, tool, ExecutionRule::timeout);
	}

	int maxResult(String tool) {
		return Objects.requireNonNullElse(ExecutionRule.setting(this.rules, tool, ExecutionRule::maxResult),
				ResultTarget.DEFAULT_MAX_CHARACTERS);
	}

}
