package dev.geminitools.samples.benchmarks;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * A client that is ready to send one piece of work again and again.
 */
interface Contender extends AutoCloseable {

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

	@Override
	default void close() {
	}

	static Contender of(String name, SinkServer server, int tools) {
		return switch (name) {
			case STARTER, SPRING_AI -> new SpringAiContender(Applications.of(name, server.baseUrl()), tools);
			case LANGCHAIN4J -> new LangChain4jContender(server.baseUrl(), tools);
			case BARE_POST -> new BarePostContender(server, of(STARTER, server, tools));
			default -> throw new IllegalArgumentException("No contender is named " + name);
		};
	}

}
