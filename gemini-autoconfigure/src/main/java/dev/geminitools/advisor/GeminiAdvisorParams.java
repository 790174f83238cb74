package dev.geminitools.advisor;

import java.util.function.Consumer;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientAttributes;
import org.springframework.ai.converter.StructuredOutputConverter;

import dev.geminitools.internal.advisor.IncludedToolsAdvisor;
import dev.geminitools.internal.advisor.OutputModeAdvisor;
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
		return (spec) -> spec.param(ChatClientAttributes.OUTPUT_FORMAT.getKey(), converter.getFormat())
			.advisors(OutputModeAdvisor.fallback());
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
	 * Leave the tools of {@code gemini-tools.include} out of this request.
	 * @return the setting
	 */
	public static Consumer<ChatClient.AdvisorSpec> withoutIncludedTools() {
		return (spec) -> spec.param(IncludedToolsAdvisor.WITHOUT_INCLUDED_TOOLS, true);
	}

}
