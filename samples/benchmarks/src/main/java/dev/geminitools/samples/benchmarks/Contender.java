package dev.geminitools.samples.benchmarks;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

import org.springframework.ai.google.genai.GoogleGenAiChatModel;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.transport.GeminiClients;

/**
 * A client that is ready to send one piece of work again and again.
 */
interface Contender {

	String STARTER = "starter";

	String SPRING_AI = "spring-ai";

	String LANGCHAIN4J = "langchain4j";

	String BARE_POST = "bare-post";

	String call();

	// A call that ends in a tool call, the tool, and a second call with its result.
	String toolRound();

	CompletableFuture<?> stream(Consumer<String> chunks);

	// Earlier answers are the contender's own, so each replays what it would really have
	// stored.
	void growHistoryTo(int messages);

	static Contender of(String name, SinkServer server, int tools) {
		return switch (name) {
			case STARTER -> new SpringAiContender(
					GeminiChatModel.builder(GeminiClients.build(Clients.to(server.baseUrl()))).build(), tools);
			case SPRING_AI -> new SpringAiContender(
					GoogleGenAiChatModel.builder().genAiClient(Clients.forSpringAi(server.baseUrl())).build(), tools);
			case LANGCHAIN4J -> new LangChain4jContender(server.baseUrl(), tools);
			case BARE_POST -> new BarePostContender(server, of(STARTER, server, tools));
			default -> throw new IllegalArgumentException("No contender is named " + name);
		};
	}

}
