package dev.geminitools.advisor;

import java.util.function.Consumer;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientAttributes;
import org.springframework.ai.converter.StructuredOutputConverter;
import org.springframework.util.Assert;

import dev.geminitools.chat.GeminiConfigCustomizer;
import dev.geminitools.error.GeminiBudgetException;
import dev.geminitools.error.ModelFeedbackException;
import dev.geminitools.internal.advisor.AnswerRuleAdvisor;
import dev.geminitools.internal.advisor.ConfigCustomizerAdvisor;
import dev.geminitools.internal.advisor.IncludedToolsAdvisor;
import dev.geminitools.internal.advisor.OutputModeAdvisor;
import dev.geminitools.internal.binding.AnswerConverter;
import dev.geminitools.internal.execution.Budget;
import dev.geminitools.internal.loop.ToolLoopAdvisor;
import dev.geminitools.output.OutputMode;

/**
 * Settings for a single request, for {@code ChatClient}'s {@code .advisors(...)}.
 *
 * @since 0.1.0
 */
public final class GeminiAdvisorParams {

	private GeminiAdvisorParams() {
	}

	/**
	 * Choose how this request obtains its typed answer. It works with any
	 * {@code ChatClient} on a {@code GeminiChatModel}.
	 * @param mode the mode to use in place of the configured one
	 * @return the setting
	 */
	public static Consumer<ChatClient.AdvisorSpec> outputMode(OutputMode mode) {
		return (spec) -> spec.param(OutputModeAdvisor.OUTPUT_MODE, mode).advisors(OutputModeAdvisor.fallback());
	}

	/**
	 * Ask for a typed answer as text, where there is no {@code .entity(...)}, as in a
	 * stream.
	 * @param converter the converter that will read the joined text; with one of
	 * {@code GeminiOutputConverters}, binding is part of the check
	 * @return the setting
	 */
	public static Consumer<ChatClient.AdvisorSpec> outputFormat(StructuredOutputConverter<?> converter) {
		return (spec) -> {
			AnswerConverter<?> own = AnswerConverter.behind(converter);
			if (own != null) {
				spec.param(OutputModeAdvisor.FORMAT_CONVERTER, own);
			}
			spec.param(ChatClientAttributes.OUTPUT_FORMAT.getKey(), converter.getFormat())
				.advisors(OutputModeAdvisor.fallback());
		};
	}

	/**
	 * Check this request's typed answer with the application's own rule, once it is bound
	 * and valid. A {@link ModelFeedbackException} from the check sends its text to the
	 * model as a correction, within {@code gemini-tools.max-corrections}. Any other
	 * exception ends the request. The check may block, and has the caller's security
	 * context.
	 * @param <T> the answer's type
	 * @param type the answer's class
	 * @param check throws to refuse an answer
	 * @return the setting
	 */
	public static <T> Consumer<ChatClient.AdvisorSpec> checkAnswer(Class<T> type, Consumer<? super T> check) {
		Assert.notNull(type, "'type' must not be null");
		Assert.notNull(check, "'check' must not be null");
		return (spec) -> spec.advisors(new AnswerRuleAdvisor<>(type, check), OutputModeAdvisor.fallback());
	}

	/**
	 * Give a client that was not auto-configured what only an advisor can: parallel
	 * calls, a stream's tools on the starter's threads, and paused turns that belong to
	 * their conversation. Tools are guarded without it.
	 * @return the setting
	 */
	public static Consumer<ChatClient.AdvisorSpec> toolExecution() {
		return (spec) -> spec.advisors(new ToolLoopAdvisor(null));
	}

	/**
	 * Limit this request's tokens, in place of {@code gemini-tools.budget.tokens}.
	 * @param tokens the tokens after which nothing more is sent and no tool starts
	 * @return the setting
	 * @see GeminiBudgetException
	 */
	public static Consumer<ChatClient.AdvisorSpec> tokenBudget(long tokens) {
		Assert.isTrue(tokens > 0, "'tokens' must be 1 or more");
		return toolExecution().andThen((spec) -> spec.param(Budget.TOKENS, tokens));
	}

	/**
	 * Limit how often this request goes to Gemini, in place of
	 * {@code gemini-tools.budget.requests}.
	 * @param requests the limit, which rounds, corrections, repairs, retries and hops
	 * count against
	 * @return the setting
	 * @see GeminiBudgetException
	 */
	public static Consumer<ChatClient.AdvisorSpec> requestBudget(int requests) {
		Assert.isTrue(requests > 0, "'requests' must be 1 or more");
		return toolExecution().andThen((spec) -> spec.param(Budget.REQUESTS, requests));
	}

	/**
	 * Have {@code GeminiEvents} give partial answers although the request has an advisor
	 * that could change an answer. They do not pass that advisor, so they can show what
	 * it removes.
	 * @return the setting
	 */
	public static Consumer<ChatClient.AdvisorSpec> partialAnswers() {
		return (spec) -> spec.param(OutputModeAdvisor.PARTIAL_ANSWERS, true);
	}

	/**
	 * Change the SDK's options for this request, in every round of its tool loop. It
	 * works with any {@code ChatClient} on a {@code GeminiChatModel}.
	 * @param customizer runs after the model's own customizers
	 * @return the setting
	 */
	public static Consumer<ChatClient.AdvisorSpec> config(GeminiConfigCustomizer customizer) {
		Assert.notNull(customizer, "'customizer' must not be null");
		return (spec) -> spec.advisors(new ConfigCustomizerAdvisor(customizer));
	}

	/**
	 * Leave the tools of {@code gemini-tools.include} out of this request.
	 * @return the setting
	 */
	public static Consumer<ChatClient.AdvisorSpec> withoutIncludedTools() {
		return (spec) -> spec.param(IncludedToolsAdvisor.WITHOUT_INCLUDED_TOOLS, true);
	}

}
