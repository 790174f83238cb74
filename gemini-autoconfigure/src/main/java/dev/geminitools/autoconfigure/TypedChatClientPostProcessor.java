package dev.geminitools.autoconfigure;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.model.chat.client.autoconfigure.ChatClientBuilderConfigurer;
import org.springframework.beans.factory.config.BeanPostProcessor;

import dev.geminitools.internal.advisor.TypedChatClients;

/**
 * Has the auto-configured {@code ChatClient.Builder} describe Java types as the starter
 * does. That is done in its configurer, so that it holds for the tools that customizers
 * add, and for the further builders that an application has configured there.
 */
final class TypedChatClientPostProcessor implements BeanPostProcessor {

	private final TypedChatClients clients;

	TypedChatClientPostProcessor(TypedChatClients clients) {
		this.clients = clients;
	}

	@Override
	public Object postProcessAfterInitialization(Object bean, String beanName) {
		if (bean.getClass() == ChatClientBuilderConfigurer.class) {
			return new ChatClientBuilderConfigurer() {
				@Override
				public ChatClient.Builder configure(ChatClient.Builder builder) {
					return ((ChatClientBuilderConfigurer) bean)
						.configure(TypedChatClientPostProcessor.this.clients.decorate(builder));
				}
			};
		}
		// The application may have a configurer of its own.
		return (bean instanceof ChatClient.Builder builder && "chatClientBuilder".equals(beanName))
				? this.clients.decorate(builder) : bean;
	}

}
