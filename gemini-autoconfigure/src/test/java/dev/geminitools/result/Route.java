package dev.geminitools.result;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.context.ApplicationContext;

import dev.geminitools.support.Delivery;

/**
 * The clients and deliveries, on all of which a result must be the same.
 */
enum Route {

	INJECTED_CALL, INJECTED_STREAM, CREATED_CALL, CREATED_STREAM;

	String ask(ApplicationContext context, Object... tools) {
		ChatClient client = (this == INJECTED_CALL || this == INJECTED_STREAM)
				? context.getBean(ChatClient.Builder.class).build()
				: ChatClient.create(context.getBean(ChatModel.class));
		Delivery delivery = (this == INJECTED_CALL || this == CREATED_CALL) ? Delivery.CALL : Delivery.STREAM;
		return delivery.content(client.prompt("Go").tools(tools));
	}

}
