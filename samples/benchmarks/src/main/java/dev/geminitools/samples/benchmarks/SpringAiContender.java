package dev.geminitools.samples.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;

import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.context.ConfigurableApplicationContext;
import reactor.core.scheduler.Schedulers;

/**
 * The starter's auto-configured model or Spring AI's, behind the same interface.
 */
final class SpringAiContender implements Contender {

	private final ToolCallingManager manager = ToolCallingManager.builder().build();

	private final List<Message> messages = new ArrayList<>(List.of(new UserMessage(Work.QUESTION)));

	private final ConfigurableApplicationContext context;

	private final ChatModel model;

	private final GoogleGenAiChatOptions options;

	SpringAiContender(ConfigurableApplicationContext context, int tools) {
		this.context = context;
		this.model = context.getBean(ChatModel.class);
		this.options = GoogleGenAiChatOptions.builder()
			.model(Work.MODEL)
			.toolCallbacks(
					IntStream.range(0, tools).mapToObj((number) -> FixedTool.of(number, Work.schema(number))).toList())
			.build();
	}

	@Override
	public String call() {
		return textOf(this.model.call(new Prompt(this.messages, this.options)));
	}

	@Override
	public String toolRound() {
		Prompt prompt = new Prompt(this.messages, this.options);
		return textOf(this.model.call(new Prompt(
				this.manager.executeToolCalls(prompt, this.model.call(prompt)).conversationHistory(), this.options)));
	}

	@Override
	public CompletableFuture<?> stream(Consumer<String> chunks) {
		return this.model.stream(new Prompt(this.messages, this.options))
			.map(SpringAiContender::textOf)
			.doOnNext(chunks)
			.subscribeOn(Schedulers.boundedElastic())
			.then()
			.toFuture();
	}

	@Override
	public void growHistoryTo(int size) {
		while (this.messages.size() < size) {
			this.messages
				.add(Objects.requireNonNull(this.model.call(new Prompt(Work.QUESTION, this.options)).getResult())
					.getOutput());
			this.messages.add(new UserMessage(Work.QUESTION + this.messages.size()));
		}
	}

	List<Message> messages() {
		return this.messages;
	}

	@Override
	public void close() {
		this.context.close();
	}

	private static String textOf(ChatResponse response) {
		return Objects.requireNonNullElse(Objects.requireNonNull(response.getResult()).getOutput().getText(), "");
	}

}
