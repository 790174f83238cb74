package dev.geminitools.internal.support;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.tool.metadata.ToolMetadata;

/**
 * Spring AI's confirmation settings, in terms that Spring AI 2.0 can load.
 */
@FunctionalInterface
public interface ConfirmationRules {

	/**
	 * For Spring AI 2.0, which has no confirmation.
	 */
	ConfirmationRules NONE = (call, metadata) -> Wait.NO;

	Wait ask(ToolCall call, @Nullable ToolMetadata metadata);

	/**
	 * Whether a call waits for a person, and on whose word.
	 */
	enum Wait {

		NO,

		// Any manager can see this for itself.
		BY_METADATA,

		// Only Spring AI's manager bean knows the application's list and policy beans.
		BY_APPLICATION

	}

}
