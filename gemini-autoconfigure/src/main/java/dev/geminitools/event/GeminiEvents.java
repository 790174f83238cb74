package dev.geminitools.event;

import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.converter.StructuredOutputConverter;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.util.Assert;
import reactor.core.publisher.Flux;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.internal.execution.ToolExecution;
import dev.geminitools.internal.execution.ToolListener;
import dev.geminitools.internal.wire.StreamNote;
import dev.geminitools.output.GeminiOutputConverters;

/**
 * Streams what the agent does for a request: thoughts, text, tools as they run, and a
 * typed answer as it grows. The request's advisors, memory, tools and output mode apply
 * as in {@code stream()}. Each subscription sends the request, and cancelling it closes
 * the connection and stops the tools.
 *
 * @since 0.1.0
 */
public final class GeminiEvents {

	private GeminiEvents() {
	}

	/**
	 * Stream the events of a request for text.
	 * @param request the request, which gains the advisors that the events need
	 * @return the events, in the order in which things happened
	 */
	public static Flux<GeminiEvent> stream(ChatClient.ChatClientRequestSpec request) {
		return events(request, null);
	}

	/**
	 * Stream the events of a request for a typed answer.
	 * @param request the request, which gains the advisors that the events need
	 * @param type the answer's class
	 * @return the events, in the order in which things happened
	 */
	public static Flux<GeminiEvent> stream(ChatClient.ChatClientRequestSpec request, Class<?> type) {
		return events(request, GeminiOutputConverters.of(type));
	}

	/**
	 * Stream the events of a request for an answer of a generic type.
	 * @param request the request, which gains the advisors that the events need
	 * @param type the answer's type
	 * @return the events, in the order in which things happened
	 */
	public static Flux<GeminiEvent> stream(ChatClient.ChatClientRequestSpec request,
			ParameterizedTypeReference<?> type) {
		return events(request, GeminiOutputConverters.of(type));
	}

	private static Flux<GeminiEvent> events(ChatClient.ChatClientRequestSpec request,
			@Nullable StructuredOutputConverter<?> converter) {
		Assert.notNull(request, "'request' must not be null");
		request.advisors(ToolExecution.DEFAULT.advisors()).advisors(new ToolEvents.Merger());
		if (converter != null) {
			request.advisors(GeminiAdvisorParams.outputFormat(converter));
		}
		return Flux.defer(() -> {
			ToolEvents tools = new ToolEvents();
			ChatClient.StreamResponseSpec stream;
			// Subscribers share the request, of which stream() takes a copy.
			synchronized (request) {
				stream = request.advisors((spec) -> spec.param(ToolListener.KEY, tools)).stream();
			}
			return new EventReader(converter).read(tools.mergeInto(stream.chatClientResponse(), Map.of())
				.mapNotNull(ChatClientResponse::chatResponse)
				.contextWrite((context) -> context.put(StreamNote.class, true)));
		});
	}

}
