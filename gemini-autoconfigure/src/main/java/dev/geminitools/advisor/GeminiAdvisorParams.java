package dev.geminitools.advisor;

import java.util.function.Consumer;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientAttributes;
import org.springframework.ai.converter.StructuredOutputConverter;
import org.springframework.util.Assert;

import dev.geminitools.error.ModelFeedbackException;
import dev.geminitools.internal.advisor.AnswerRuleAdvisor;
import dev.geminitools.internal.advisor.IncludedToolsAdvisor;
import dev.geminitools.internal.advisor.OutputModeAdvisor;
import dev.geminitools.internal.binding.AnswerConverter;
import dev.geminitools.internal.execution.ToolExecution;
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
	 * Give a client that was not auto-configured the starter's way of running tools:
	 * cancellation, errors, deferred and media results, and whole usage.
	 * @return the setting
	 */
	public static Consumer<ChatClient.AdvisorSpec> toolExecution() {
		return (spec) -> spec.advisors(ToolExecution.DEFAULT.advisors());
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
	 * Leave the tools of {@code gemini-tools.include} out of this request.
	 * @return the setting
	 */
	public static Consumer<ChatClient.AdvisorSpec> withoutIncludedTools() {
		return (spec) -> spec.param(IncludedToolsAdvisor.WITHOUT_INCLUDED_TOOLS, true);
	}

}
