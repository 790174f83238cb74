package dev.geminitools.internal.execution;

import org.jspecify.annotations.Nullable;

/**
 * What the starter's advisor knows of a request, and the model cannot see.
 *
 * @param listener who hears of the tools that run
 * @param typed whether the request is for a typed answer
 * @param conversationId the id that a chat memory would use
 * @param hasMemory whether a memory advisor holds the conversation
 * @param managerStoresPauses whether a decorated manager gets each round with this state
 * @param budget what the request may spend
 */
public record LoopSettings(@Nullable ToolListener listener, boolean typed, @Nullable String conversationId,
		boolean hasMemory, boolean managerStoresPauses, Budget budget) {

	static LoopSettings withoutAdvisor(Budget budget) {
		return new LoopSettings(null, false, null, false, false, budget);
	}

}
