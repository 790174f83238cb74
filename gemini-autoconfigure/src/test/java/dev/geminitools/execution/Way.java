package dev.geminitools.execution;

import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

import org.junit.jupiter.params.provider.Arguments;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.MessageAggregator;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.context.ApplicationContext;

import dev.geminitools.support.Delivery;

/**
 * The ways in which an application has Gemini's calls run.
 */
enum Way {

	INJECTED, CREATED, OWN_ADVISOR, OWN_ADVISOR_SUBCLASS, MANUAL_LOOP;

	static Stream<Arguments> withDeliveries() {
		return Stream.of(values())
			.flatMap((way) -> Stream.of(Delivery.values()).map((delivery) -> Arguments.of(way, delivery)));
	}

	ChatClient.ChatClientRequestSpec request(ApplicationContext context, Object... tools) {
		ChatClient.Builder builder = (this == CREATED) ? ChatClient.builder(context.getBean(ChatModel.class))
				: context.getBean(ChatClient.Builder.class);
		if (this == OWN_ADVISOR) {
			builder.defaultAdvisors(ToolCallingAdvisor.builder().build());
		}
		if (this == OWN_ADVISOR_SUBCLASS) {
			builder.defaultAdvisors(new ToolCallingAdvisor(ToolCallingManager.builder().build(),
					(response) -> response != null && response.hasToolCalls(), ToolCallingAdvisor.DEFAULT_ORDER, true) {
			});
		}
		return builder.build().prompt("Go").tools(tools);
	}

	ChatResponse converse(ApplicationContext context, Delivery delivery, Object... tools) {
		if (this != MANUAL_LOOP) {
			return delivery.lastResponse(request(context, tools));
		}
		ChatModel model = context.getBean(ChatModel.class);
		return loop(model, delivery, new Prompt("Go", optionsOf(model, tools)));
	}

	static ChatOptions optionsOf(ChatModel model, Object... tools) {
		return ((GoogleGenAiChatOptions) model.getOptions()).mutate()
			.toolCallbacks(Stream.of(tools)
				.flatMap((tool) -> (tool instanceof ToolCallback callback) ? Stream.of(callback)
						: Stream.of(ToolCallbacks.from(tool)))
				.toList())
			.build();
	}

	static ChatResponse loop(ChatModel model, Delivery delivery, Prompt first) {
		Prompt prompt = first;
		ChatResponse response = ask(model, delivery, prompt);
		while (response.hasToolCalls()) {
			prompt = new Prompt(
					ToolCallingManager.builder().build().executeToolCalls(prompt, response).conversationHistory(),
					prompt.getOptions());
			response = ask(model, delivery, prompt);
		}
		return response;
	}

	static ChatResponse ask(ChatModel model, Delivery delivery, Prompt prompt) {
		if (delivery == Delivery.CALL) {
			return model.call(prompt);
		}
		AtomicReference<ChatResponse> whole = new AtomicReference<>();
		new MessageAggregator().aggregate(model.stream(prompt), whole::set).blockLast(Delivery.PATIENCE);
		return whole.get();
	}

}
