package dev.geminitools.advisor;

import java.util.Optional;
import java.util.function.Consumer;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.model.tool.ToolCallDecisions;
import org.springframework.util.Assert;

import dev.geminitools.approval.PausedTurn;
import dev.geminitools.error.GeminiApprovalException;
import dev.geminitools.internal.approval.PausedTurns;
import dev.geminitools.internal.execution.RequestState;
import dev.geminitools.internal.loop.ResumeAdvisor;
import dev.geminitools.internal.loop.ToolLoopAdvisor;
import dev.geminitools.internal.springai21.DecidedResumption;

/**
 * Resumes a turn that Spring AI 2.1 has paused for a confirmation. The starter keeps the
 * turn, and hands it out once.
 *
 * @since 0.1.0
 */
public final class GeminiApprovals {

	private GeminiApprovals() {
	}

	/**
	 * Return the id of the turn that a response has paused.
	 * @param response a response, or the last chunk of a stream
	 * @return the id, unless no call waits
	 */
	public static Optional<String> idOf(ChatResponse response) {
		return Optional.ofNullable(PausedTurns.idIn(response));
	}

	/**
	 * Look a turn up without using its approval.
	 * @param model the Gemini model, which has the application's repository
	 * @param id the turn's id
	 * @return the turn, unless it is unknown, has expired or has been resumed
	 */
	public static Optional<PausedTurn> find(ChatModel model, String id) {
		RequestState state = RequestState.in(model.getOptions());
		Assert.notNull(state, "'model' must be a GeminiChatModel");
		return Optional.ofNullable(state.execution().pausedTurns().find(id)).map((turn) -> turn.describe(id));
	}

	/**
	 * Run the paused calls with the request's tools and tool context, and go on with the
	 * turn. The request needs no messages.
	 * @param id the turn's id
	 * @param decisions the person's decisions. Without one, a call that waits for a
	 * confirmation is denied, and any other runs
	 * @return the setting, for {@code ChatClient}'s {@code .advisors(...)}
	 * @see GeminiApprovalException
	 */
	public static Consumer<ChatClient.AdvisorSpec> resume(String id, ToolCallDecisions decisions) {
		Assert.notNull(id, "'id' must not be null");
		return advisors(id, decisions);
	}

	/**
	 * Resume the turn whose paused message is the request's last, with the calls as they
	 * stand in that message. An edited call is checked again.
	 * @param decisions as for {@link #resume(String, ToolCallDecisions)}
	 * @return the setting, for {@code ChatClient}'s {@code .advisors(...)}
	 */
	public static Consumer<ChatClient.AdvisorSpec> resume(ToolCallDecisions decisions) {
		return advisors(null, decisions);
	}

	private static Consumer<ChatClient.AdvisorSpec> advisors(@Nullable String id, ToolCallDecisions decisions) {
		Assert.notNull(decisions, "'decisions' must not be null");
		return (spec) -> spec.advisors(new ToolLoopAdvisor(null),
				new ResumeAdvisor(id, new DecidedResumption(decisions)));
	}

}
