package dev.geminitools.samples.recipes.chat;

import java.util.ArrayList;
import java.util.List;

import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisor;
import org.springframework.ai.chat.client.advisor.api.CallAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisor;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;
import reactor.core.publisher.Flux;

import dev.geminitools.error.GeminiFinishException;
import dev.geminitools.error.GeminiPromptBlockedException;

@SuppressWarnings("removal")
record ForgetBlockedQuestion(ChatMemory memory) implements CallAdvisor, StreamAdvisor {

	@Override
	public ChatClientResponse adviseCall(ChatClientRequest request, CallAdvisorChain chain) {
		try {
			return chain.nextCall(request);
		}
		catch (RuntimeException ex) {
			forgetIfBlocked(request, ex);
			throw ex;
		}
	}

	@Override
	public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
		return chain.nextStream(request).doOnError((ex) -> forgetIfBlocked(request, ex));
	}

	private void forgetIfBlocked(ChatClientRequest request, Throwable ex) {
		if ((ex instanceof GeminiPromptBlockedException || ex instanceof GeminiFinishException)
				&& request.context().get(ChatMemory.CONVERSATION_ID) instanceof String id) {
			List<Message> messages = new ArrayList<>(this.memory.get(id));
			int last = messages.size() - 1;
			if (last >= 0 && messages.remove(last) instanceof UserMessage) {
				this.memory.clear(id);
				this.memory.add(id, messages);
			}
		}
	}

	@Override
	public String getName() {
		return "Forget Blocked Question";
	}

	@Override
	public int getOrder() {
		return Advisor.DEFAULT_CHAT_MEMORY_PRECEDENCE_ORDER - 1;
	}

}
