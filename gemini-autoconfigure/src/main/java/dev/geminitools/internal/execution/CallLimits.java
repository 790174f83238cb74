package dev.geminitools.internal.execution;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;

import dev.geminitools.error.GeminiToolLimitException;

/**
 * Ends a loop in which the model keeps calling past a limit that is only reported to it.
 * Spring AI tells such a refusal from a result by nothing but its words.
 */
public final class CallLimits {

	static final int MAX_REFUSED_ROUNDS = 3;

	private static final Pattern REFUSAL = Pattern.compile("(?:" + Pattern.quote(ToolRun.NOT_RUN)
			+ ")?(?:Total tool|Tool) call limit \\((\\d{1,9})\\) exceeded for (?:this turn|tool '(.*)')\\. No further ");

	private CallLimits() {
	}

	static boolean isRefusal(String result) {
		return REFUSAL.matcher(result).lookingAt();
	}

	// Looks at the rounds since the user last spoke, so it needs no state.
	public static void requireProgress(List<Message> conversation) {
		Map<String, Integer> refusedRounds = new HashMap<>();
		for (int i = conversation.size() - 1; i >= 0 && !(conversation.get(i) instanceof UserMessage); i--) {
			if (conversation.get(i) instanceof ToolResponseMessage round) {
				Set<String> limitsOfRound = new HashSet<>();
				for (ToolResponse response : round.getResponses()) {
					Matcher refusal = REFUSAL.matcher(Objects.requireNonNullElse(response.responseData(), ""));
					if (refusal.lookingAt() && limitsOfRound.add(refusal.group())
							&& refusedRounds.merge(refusal.group(), 1, Integer::sum) >= MAX_REFUSED_ROUNDS) {
						throw new GeminiToolLimitException(refusal.group(2), Integer.parseInt(refusal.group(1)), null);
					}
				}
				if (refusedRounds.isEmpty()) {
					// The latest round was within the limits.
					return;
				}
			}
		}
	}

}
