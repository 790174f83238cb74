package dev.geminitools.samples.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;

import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

import dev.geminitools.chat.GeminiResponse;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;

/**
 * Counts how often the messages of a long tool loop hold each thought.
 */
final class ThoughtMemory {

	private static final int ROUNDS = 35;

	private ThoughtMemory() {
	}

	static void run() {
		List<String> thoughts = IntStream.range(0, ROUNDS).mapToObj((round) -> "<thought " + round + ">").toList();
		try (MockGeminiServer gemini = MockGeminiServer.start();
				ConfigurableApplicationContext context = Applications.withStarter(gemini.baseUrl())) {
			thoughts.forEach((thought) -> gemini
				.enqueue(Reply.thought(thought).andCall(Work.toolName(0), "{\"query\":\"orders\"}")));
			gemini.enqueue(Reply.text(Work.ANSWER));
			ChatModel model = context.getBean(ChatModel.class);
			ToolCallingManager manager = context.getBean(ToolCallingManager.class);
			ChatOptions options = GoogleGenAiChatOptions.builder()
				.model(Work.MODEL)
				.toolCallbacks(FixedTool.of(0, Work.schema(0)))
				.build();
			Prompt prompt = new Prompt(Work.QUESTION, options);
			ChatResponse response = model.call(prompt);
			while (response.hasToolCalls()) {
				prompt = new Prompt(manager.executeToolCalls(prompt, response).conversationHistory(), options);
				response = model.call(prompt);
			}
			Assert.state(GeminiResponse.from(response).thoughts().equals(String.join("", thoughts)),
					"The answer does not cover every round");
			// A message prints its parts and its metadata.
			String stored = prompt.getInstructions() + " " + Objects.requireNonNull(response.getResult()).getOutput();
			System.out.printf(Locale.ROOT, "In the messages of %d rounds, a thought is stored at most %d times.%n",
					ROUNDS,
					thoughts.stream()
						.mapToInt((thought) -> StringUtils.countOccurrencesOf(stored, thought))
						.max()
						.orElseThrow());
		}
	}

}
