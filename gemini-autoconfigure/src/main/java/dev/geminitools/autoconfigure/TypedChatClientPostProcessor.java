package dev.geminitools.autoconfigure;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.model.chat.client.autoconfigure.ChatClientBuilderConfigurer;
import org.springframework.beans.factory.config.BeanPostProcessor;

import dev.geminitools.internal.advisor.TypedChatClients;

/**
 * Makes the auto-configured {@code ChatClient.Builder} describe Java types as the starter
 * does. That is done in Spring AI's {@code ChatClientBuilderConfigurer}, so that it also
 * holds for tools that customizers add, and for other builders that the application
 * passes to the configurer.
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
		// The builder bean is decorated too, because the application may have replaced
		// the configurer.
		return (bean instanceof ChatClient.Builder builder && "chatClientBuilder".equals(beanName))
				? this.clients.decorate(builder) : bean;
	}

}
