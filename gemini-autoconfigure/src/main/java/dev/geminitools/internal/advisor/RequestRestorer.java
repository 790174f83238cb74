package dev.geminitools.internal.advisor;

import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;

import dev.geminitools.internal.execution.StateKeepingAdvisor;

final class RequestRestorer {

	private RequestRestorer() {
	}

	static GoogleGenAiChatOptions restore(ChatClientRequest request, GoogleGenAiChatOptions options) {
		return StateKeepingAdvisor.withState(request, options);
	}

}
