package dev.geminitools.support;

import java.time.Duration;
import java.util.stream.Collectors;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.converter.BeanOutputConverter;

import dev.geminitools.advisor.GeminiAdvisorParams;

/**
 * The two ways to ask, which must behave alike.
 */
public enum Delivery {

	CALL, STREAM;

	public static final Duration PATIENCE = Duration.ofSeconds(30);

	public String content(ChatClient.ChatClientRequestSpec request) {
		return (this != STREAM) ? request.call().content()
				: request.stream().content().collect(Collectors.joining()).block(PATIENCE);
	}

	public ChatResponse lastResponse(ChatClient.ChatClientRequestSpec request) {
		return (this != STREAM) ? request.call().chatResponse() : request.stream().chatResponse().blockLast(PATIENCE);
	}

	public <T> T entity(ChatClient.ChatClientRequestSpec request, Class<T> type) {
		if (this == CALL) {
			return request.call().entity(type);
		}
		BeanOutputConverter<T> converter = new BeanOutputConverter<>(type);
		return converter.convert(content(request.advisors(GeminiAdvisorParams.outputFormat(converter))));
	}

}
