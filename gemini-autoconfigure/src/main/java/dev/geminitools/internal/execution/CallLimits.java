package dev.geminitools.internal.execution;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.DefaultToolCallingManager;
import org.springframework.ai.model.tool.ToolCallLimitBehavior;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;

import dev.geminitools.error.GeminiToolLimitException;
import dev.geminitools.internal.support.UnsupportedLibraryException;

/**
 * Ends a loop in which the model keeps calling past a limit that is only reported to it.
 * Spring AI tells such a refusal from a result by nothing but its words, so those are
 * learned from its own manager.
 */
public final class CallLimits {

	static final int MAX_REFUSED_ROUNDS = 3;

	// The probe's limit and tool name are ones that Spring AI's refusal would not contain
	// by chance.
	private static final int PROBE_LIMIT = 37;

	private static final String PROBE_TOOL = "gemini_probe";

	private static final Supplier<List<Pattern>> REFUSALS = SingletonSupplier
		.of(() -> List.of(learn(ToolCallingManager.builder().maxCallsPerTool(PROBE_LIMIT)),
				learn(ToolCallingManager.builder().unlimitedCallsPerTool().maxTotalToolCalls(PROBE_LIMIT))));

	private CallLimits() {
	}

	// Called when the model is built, so that a change in Spring AI's wording fails at
	// startup.
	public static void probe() {
		Objects.requireNonNull(REFUSALS.get());
	}

	private static Pattern learn(DefaultToolCallingManager.Builder limited) {
		Message earlier = ToolResponseMessage.builder()
			.responses(Collections.nCopies(PROBE_LIMIT, new ToolResponse("1", PROBE_TOOL, "")))
			.build();
		AssistantMessage call = AssistantMessage.builder()
			.content("")
			.toolCalls(List.of(new ToolCall("2", "function", PROBE_TOOL, "{}")))
			.build();
		try {
			ToolExecutionResult result = limited.onLimitExceeded(ToolCallLimitBehavior.RETURN_ERROR_RESPONSE)
				.build()
				.executeToolCalls(new Prompt(earlier), new ChatResponse(List.of(new Generation(call))));
			return patternOf(
					Objects.requireNonNull(ToolExecutionResult.buildGenerations(result).get(0).getOutput().getText()));
		}
		catch (RuntimeException ex) {
			throw UnsupportedLibraryException
				.drift("its manager does not report a call limit as expected (" + ex + ")");
		}
	}

	static Pattern patternOf(String refusal) {
		Assert.state(refusal.contains(String.valueOf(PROBE_LIMIT)), () -> "'" + refusal + "' does not name the limit");
		return Pattern.compile("(?:" + Pattern.quote(ToolRun.NOT_RUN) + ")?"
				+ withGroup(withGroup(Pattern.quote(refusal), String.valueOf(PROBE_LIMIT), "limit", "\\d{1,9}"),
						PROBE_TOOL, "tool", ".{1,1024}"));
	}

	private static String withGroup(String quoted, String value, String group, String form) {
		return quoted.replaceFirst(value, Matcher.quoteReplacement("\\E(?<" + group + ">" + form + ")\\Q"))
			.replace(value, "\\E\\k<" + group + ">\\Q");
	}

	static boolean isRefusal(String result) {
		return refusalIn(result) != null;
	}

	private static @Nullable Matcher refusalIn(String result) {
		return REFUSALS.get()
			.stream()
			.map((form) -> form.matcher(result))
			.filter(Matcher::matches)
			.findFirst()
			.orElse(null);
	}

	// Looks at the rounds since the user last spoke, so it needs no state.
	public static void requireProgress(List<Message> conversation) {
		Map<String, Integer> refusedRounds = new HashMap<>();
		for (int i = conversation.size() - 1; i >= 0 && !(conversation.get(i) instanceof UserMessage); i--) {
			if (conversation.get(i) instanceof ToolResponseMessage round) {
				Set<String> limitsOfRound = new HashSet<>();
				for (ToolResponse response : round.getResponses()) {
					Matcher refusal = refusalIn(Objects.requireNonNullElse(response.responseData(), ""));
					if (refusal != null && limitsOfRound.add(refusal.group())
							&& refusedRounds.merge(refusal.group(), 1, Integer::sum) >= MAX_REFUSED_ROUNDS) {
						String tool = refusal.pattern().pattern().contains("(?<tool>") ? refusal.group("tool") : null;
						throw new GeminiToolLimitException(tool, Integer.parseInt(refusal.group("limit")), null);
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
