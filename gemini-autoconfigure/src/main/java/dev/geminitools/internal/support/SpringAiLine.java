package dev.geminitools.internal.support;

import org.springframework.util.ClassUtils;

/**
 * Tells Spring AI 2.1 from 2.0, on which {@code internal.springai21} must not be loaded.
 */
public final class SpringAiLine {

	public static final boolean HAS_PARTS = ClassUtils
		.isPresent("org.springframework.ai.chat.messages.part.MessagePart", SpringAiLine.class.getClassLoader());

	private SpringAiLine() {
	}

}
