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
	 * Whether a call waits for a person, and which setting says so.
	 */
	enum Wait {

		NO,

		// The tool's ToolMetadata requires it, which any ToolCallingManager can see.
		BY_METADATA,

		// spring.ai.tools.confirmation or a policy bean requires it, which only Spring
		// AI's manager bean knows.
		BY_APPLICATION

	}

}
