package dev.geminitools.event;

import java.util.Set;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.DefaultChatClient.DefaultChatClientRequestSpec;
import org.springframework.ai.chat.client.advisor.SimpleLoggerAdvisor;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.MemoryAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;

import dev.geminitools.internal.advisor.OutputModeAdvisor;

/**
 * Decides whether a request's unchecked answer may be shown as it grows. Such text
 * reaches the subscriber beside the chunks, so no advisor can redact it.
 */
final class DraftPolicy {

	// Advisors that cannot change an answer, by exact class, since a subclass may do
	// more. The last two are optional, and change only the question.
	private static final Set<String> OBSERVERS = Set.of(SimpleLoggerAdvisor.class.getName(),
			ToolCallingAdvisor.class.getName(), "org.springframework.ai.rag.advisor.RetrievalAugmentationAdvisor",
			"org.springframework.ai.chat.client.advisor.vectorstore.QuestionAnswerAdvisor");

	private DraftPolicy() {
	}

	static boolean mayBeShown(ChatClient.ChatClientRequestSpec request) {
		// Only DefaultChatClientRequestSpec tells its advisors.
		return request instanceof DefaultChatClientRequestSpec spec
				&& (spec.getAdvisorParams().containsKey(OutputModeAdvisor.PARTIAL_ANSWERS)
						|| spec.getAdvisors().stream().allMatch(DraftPolicy::leavesAnswersAlone));
	}

	private static boolean leavesAnswersAlone(Advisor advisor) {
		String name = advisor.getClass().getName();
		return !(advisor instanceof StreamAdvisor) || OBSERVERS.contains(name) || isStarters(advisor.getClass())
				|| (advisor instanceof MemoryAdvisor && name.startsWith("org.springframework.ai."));
	}

	private static boolean isStarters(Class<?> type) {
		return type == ToolEvents.Merger.class || type.getName().startsWith("dev.geminitools.internal.");
	}

}
