package dev.geminitools.internal.execution;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.execution.ToolExecutionException;

import dev.geminitools.internal.binding.JavaTypes;
import dev.geminitools.internal.callback.JavaToolCallback;
import dev.geminitools.internal.callback.JavaTools;
import dev.geminitools.internal.history.ModelTurn;
import dev.geminitools.internal.result.ResultTarget;
import dev.geminitools.internal.result.ToolFailures;
import dev.geminitools.internal.result.ToolOutput;
import dev.geminitools.internal.springai21.DecisionsManagerDecorator;
import dev.geminitools.internal.support.PrivateMembers;
import dev.geminitools.internal.support.SpringAiLine;
import dev.geminitools.internal.support.ToolManagerDecorator;
import dev.geminitools.internal.support.ToolManagerDecorator.Invocation;

/**
 * An application's way of running Gemini's calls: its rules and its threads. It takes
 * effect through a decorated manager, to which the advisors add what spans a whole loop.
 */
public final class ToolExecution implements AutoCloseable {

	/**
	 * For a client that was not auto-configured. Without rules it starts no thread.
	 */
	public static final ToolExecution DEFAULT = new ToolExecution(List.of(), false, () -> true);

	private final List<ExecutionRule> rules;

	private final ToolThreads threads;

	private final BooleanSupplier ownsGoogleOptions;

	// Spring AI's own Google model takes the same options, and would lose our media.
	public ToolExecution(List<ExecutionRule> rules, boolean virtualThreads, BooleanSupplier ownsGoogleOptions) {
		this.rules = List.copyOf(rules);
		this.threads = new ToolThreads(virtualThreads);
		this.ownsGoogleOptions = ownsGoogleOptions;
	}

	public List<ExecutionRule> rules() {
		return this.rules;
	}

	// Where a request has several sets, one does the work.
	public List<Advisor> advisors() {
		return List.of(new ToolLoopAdvisor(this), new RoundAdvisor());
	}

	public ToolManagerDecorator decorate(ToolCallingManager manager) {
		if (manager instanceof ToolManagerDecorator decorated) {
			return decorated;
		}
		return SpringAiLine.HAS_PARTS ? DecisionsManagerDecorator.of(manager, this::execute)
				: new ToolManagerDecorator(manager, this::execute);
	}

	public void applyTo(ToolCallingAdvisor.Builder<?> builder) {
		builder.toolCallingManager(decorate(PrivateMembers.BUILDER_MANAGER.get(builder)));
	}

	private ToolExecutionResult execute(Prompt prompt, ChatResponse response, Invocation manager) {
		Generation calling = response.getResults()
			.stream()
			.filter((generation) -> generation.getOutput().hasToolCalls())
			.findFirst()
			.orElse(null);
		if (calling == null || !isFromGemini(prompt, calling.getOutput())) {
			return manager.proceed(prompt, response);
		}
		return ToolLoop.runTurn((loop) -> {
			TurnCalls calls = new TurnCalls(prompt, response, calling);
			loop.rounds().add(calls.earlierMessages(), calls.message());
			return new Turn(this, loop, calls, manager).run();
		});
	}

	private boolean isFromGemini(Prompt prompt, AssistantMessage message) {
		return message.getMetadata().containsKey(ModelTurn.METADATA_KEY)
				|| (prompt.getOptions() instanceof GoogleGenAiChatOptions && this.ownsGoogleOptions.getAsBoolean());
	}

	boolean isParallel(String tool) {
		return Boolean.TRUE.equals(setting(tool, ExecutionRule::parallel));
	}

	@Nullable Duration timeout(String tool) {
		return setting(tool, ExecutionRule::timeout);
	}

	private <T> @Nullable T setting(String tool, Function<ExecutionRule, @Nullable T> setting) {
		T found = null;
		for (ExecutionRule rule : this.rules) {
			T value = setting.apply(rule);
			found = (value != null && rule.matches(tool)) ? value : found;
		}
		return found;
	}

	ToolOutput output(ToolCallback tool, String input, @Nullable ToolContext context, boolean forModel) {
		JavaTools tools = new JavaTools(new JavaTypes(null), () -> true);
		ResultTarget target = new ResultTarget(forModel, ResultTarget.DEFAULT_MAX_CHARACTERS);
		ToolContext given = (context != null) ? context : new ToolContext(Map.of());
		try {
			return (tools.adopt(tool) instanceof JavaToolCallback own)
					? own.madeBy().results().write(own.invoke(input, given), target)
					: tools.results().call(tool, input, given, target);
		}
		catch (ToolExecutionException ex) {
			throw ToolFailures.forModel(ex);
		}
	}

	ToolThreads threads() {
		return this.threads;
	}

	@Override
	public void close() {
		this.threads.close();
	}

}
