package dev.geminitools.types;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.converter.StructuredOutputConverter;
import org.springframework.context.ApplicationContext;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.event.GeminiEvent;
import dev.geminitools.event.GeminiEvents;
import dev.geminitools.output.GeminiOutputConverters;
import dev.geminitools.support.Delivery;

/**
 * The ways to ask for a typed answer.
 */
enum Asking {

	INJECTED, INJECTED_WITH_CONVERTER, INJECTED_STREAM, INJECTED_EVENTS, BY_HAND, BY_HAND_WITH_CONVERTER,
	BY_HAND_STREAM, BY_HAND_EVENTS;

	ChatClient.ChatClientRequestSpec request(ApplicationContext context) {
		return (name().startsWith("INJECTED") ? context.getBean(ChatClient.Builder.class).build()
				: ChatClient.create(context.getBean(ChatModel.class)))
			.prompt("Go");
	}

	<T> T answer(ApplicationContext context, Class<T> type) {
		return answer(request(context), type);
	}

	<T> T answer(ChatClient.ChatClientRequestSpec request, Class<T> type) {
		StructuredOutputConverter<T> converter = GeminiOutputConverters.of(type);
		return switch (this) {
			case INJECTED, BY_HAND -> request.call().entity(type);
			case INJECTED_WITH_CONVERTER, BY_HAND_WITH_CONVERTER -> request.call().entity(converter);
			case INJECTED_STREAM, BY_HAND_STREAM -> converter
				.convert(Delivery.STREAM.content(request.advisors(GeminiAdvisorParams.outputFormat(converter))));
			case INJECTED_EVENTS,
					BY_HAND_EVENTS ->
				type.cast(GeminiEvents.stream(request, type)
					.ofType(GeminiEvent.Answer.class)
					.single()
					.block(Delivery.PATIENCE)
					.value());
		};
	}

}
