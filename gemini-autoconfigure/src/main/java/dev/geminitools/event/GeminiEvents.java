package dev.geminitools.event;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.DefaultChatClient.DefaultAdvisorSpec;
import org.springframework.ai.chat.client.DefaultChatClient.DefaultChatClientRequestSpec;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.converter.StructuredOutputConverter;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.util.Assert;
import reactor.core.publisher.Flux;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.internal.execution.Spending;
import dev.geminitools.internal.execution.ToolListener;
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
	 * @param request the request, which is copied and stays as it is
	 * @return the events, in the order in which things happened
	 */
	public static Flux<GeminiEvent> stream(ChatClient.ChatClientRequestSpec request) {
		return events(request, null);
	}

	/**
	 * Stream the events of a request for a typed answer.
	 * @param request the request, which is copied and stays as it is
	 * @param type the answer's class
	 * @return the events, in the order in which things happened
	 */
	public static Flux<GeminiEvent> stream(ChatClient.ChatClientRequestSpec request, Class<?> type) {
		return events(request, GeminiOutputConverters.of(type));
	}

	/**
	 * Stream the events of a request for an answer of a generic type.
	 * @param request the request, which is copied and stays as it is
	 * @param type the answer's type
	 * @return the events, in the order in which things happened
	 */
	public static Flux<GeminiEvent> stream(ChatClient.ChatClientRequestSpec request,
			ParameterizedTypeReference<?> type) {
		return events(request, GeminiOutputConverters.of(type));
	}

	/**
	 * Stream the events of a request for text, for a controller to return. Server-sent
	 * events have no form for an error, so a failure is logged, and ends the stream with
	 * a {@link GeminiEvent.Failed} in place of {@link GeminiEvent.Finished}.
	 * @param request the request, which is copied and stays as it is
	 * @return the events, in the order in which things happened
	 */
	public static Flux<GeminiEvent> forPage(ChatClient.ChatClientRequestSpec request) {
		return FailureEvents.ending(stream(request));
	}

	/**
	 * Stream the events of a request for a typed answer, with a failure as
	 * {@link #forPage(ChatClient.ChatClientRequestSpec) the last event}.
	 * @param request the request, which is copied and stays as it is
	 * @param type the answer's class
	 * @return the events, in the order in which things happened
	 */
	public static Flux<GeminiEvent> forPage(ChatClient.ChatClientRequestSpec request, Class<?> type) {
		return FailureEvents.ending(stream(request, type));
	}

	/**
	 * Stream the events of a request for an answer of a generic type, with a failure as
	 * {@link #forPage(ChatClient.ChatClientRequestSpec) the last event}.
	 * @param request the request, which is copied and stays as it is
	 * @param type the answer's type
	 * @return the events, in the order in which things happened
	 */
	public static Flux<GeminiEvent> forPage(ChatClient.ChatClientRequestSpec request,
			ParameterizedTypeReference<?> type) {
		return FailureEvents.ending(stream(request, type));
	}

	private static Flux<GeminiEvent> events(ChatClient.ChatClientRequestSpec request,
			@Nullable StructuredOutputConverter<?> converter) {
		Assert.notNull(request, "'request' must not be null");
		boolean showsDrafts = converter == null || DraftPolicy.mayBeShown(request);
		ChatClient client = copyOf(request, converter);
		return Flux.defer(() -> {
			ToolEvents tools = new ToolEvents();
			Spending.Receipt receipt = new Spending.Receipt();
			Flux<ChatClientResponse> chunks = client.prompt()
				.advisors((spec) -> spec.param(ToolListener.KEY, tools).param(Spending.Receipt.KEY, receipt))
				.stream()
				.chatClientResponse();
			return new EventReader(converter, showsDrafts)
				.read(tools.mergeInto(chunks, Map.of()).mapNotNull(ChatClientResponse::chatResponse))
				.doOnError(receipt::noteOn);
		});
	}

	// A client whose every prompt is the request, with what the events need.
	private static ChatClient copyOf(ChatClient.ChatClientRequestSpec request,
			@Nullable StructuredOutputConverter<?> converter) {
		DefaultAdvisorSpec needed = new DefaultAdvisorSpec();
		GeminiAdvisorParams.toolExecution().accept(needed.advisors(new ToolEvents.Merger()));
		if (converter != null) {
			GeminiAdvisorParams.outputFormat(converter).accept(needed);
		}
		ChatClient.Builder copy = request.mutate();
		List<Advisor> missing = new ArrayList<>(needed.getAdvisors());
		if (request instanceof DefaultChatClientRequestSpec own) {
			// mutate() forgets the parameters of a request that has no advisors.
			copy.defaultAdvisors((spec) -> spec.params(own.getAdvisorParams()));
			// Spring AI joins all chunks once more for each advisor.
			own.getAdvisors().forEach((present) -> missing.removeIf(present.getClass()::isInstance));
		}
		return copy.defaultAdvisors((spec) -> spec.advisors(missing).params(needed.getParams())).build();
	}

}
