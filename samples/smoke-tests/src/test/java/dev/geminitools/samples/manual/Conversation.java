package dev.geminitools.samples.manual;

import java.util.ArrayList;
import java.util.List;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatResponse;

class Conversation {

	private final List<Message> history = new ArrayList<>();

	String say(ChatClient chat, String text) {
		ChatResponse response = chat.prompt().messages(this.history).user(text).call().chatResponse();
		AssistantMessage answer = response.getResult().getOutput();
		this.history.add(new UserMessage(text));
		this.history.add(answer);
		return answer.getText();
	}

}
