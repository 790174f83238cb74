package dev.geminitools.advisor;

import java.util.function.Consumer;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.model.tool.ToolCallDecisions;
import org.springframework.util.Assert;

import dev.geminitools.internal.execution.ResumeAdvisor;
import dev.geminitools.internal.execution.ToolExecution;
import dev.geminitools.internal.springai21.DecidedResumption;

/**
 * Resumes a turn that Spring AI 2.1 has paused for a confirmation.
 *
 * @since 0.1.0
 */
public final class GeminiApprovals {

	private GeminiApprovals() {
	}

	/**
	 * Run the calls of the request's last message, with the request's tools and tool
	 * context, and go on with their results. If that message is the only one besides
	 * system messages, a memory is expected to supply it and what came before.
	 * @param decisions the person's decisions. Without one, a call that waits for a
	 * confirmation is denied, and any other runs
	 * @return the setting, for {@code ChatClient}'s {@code .advisors(...)}
	 */
	public static Consumer<ChatClient.AdvisorSpec> resume(ToolCallDecisions decisions) {
		Assert.notNull(decisions, "'decisions' must not be null");
		return (spec) -> spec.advisors(ToolExecution.DEFAULT.advisors())
			.advisors(new ResumeAdvisor(new DecidedResumption(decisions)));
	}

}
