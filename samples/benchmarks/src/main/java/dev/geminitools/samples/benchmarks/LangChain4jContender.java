package dev.geminitools.samples.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiStreamingChatModel;
import reactor.core.scheduler.Schedulers;

/**
 * LangChain4j, set to return and send signatures, without which Gemini 3 refuses a tool
 * round.
 */
final class LangChain4jContender implements Contender {

	private final List<ChatMessage> messages = new ArrayList<>(List.of(UserMessage.from(Work.QUESTION)));

	private final GoogleAiGeminiChatModel model;

	private final GoogleAiGeminiStreamingChatModel streamingModel;

	private final List<ToolSpecification> tools;

	LangChain4jContender(String baseUrl, int tools) {
		this.model = GoogleAiGeminiChatModel.builder()
			.baseUrl(baseUrl)
			.apiKey("dummy-key")
			.modelName(Work.MODEL)
			.returnThinking(true)
			.sendThinking(true)
			.build();
		this.streamingModel = GoogleAiGeminiStreamingChatModel.builder()
			.baseUrl(baseUrl)
			.apiKey("dummy-key")
			.modelName(Work.MODEL)
			.build();
		this.tools = IntStream.range(0, tools)
			.mapToObj(
					(number) -> ToolSpecification.fromJson("{\"name\":\"%s\",\"description\":\"%s\",\"parameters\":%s}"
						.formatted(Work.toolName(number), Work.DESCRIPTION, Work.schema(number))))
			.toList();
	}

	@Override
	public String call() {
		return answer(this.messages).text();
	}

	@Override
	public String toolRound() {
		List<ChatMessage> history = new ArrayList<>(this.messages);
		AiMessage call = answer(history);
		history.add(call);
		history.add(ToolExecutionResultMessage.from(call.toolExecutionRequests().get(0), Work.RESULT));
		return answer(history).text();
	}

	@Override
	public CompletableFuture<?> stream(Consumer<String> chunks) {
		CompletableFuture<ChatResponse> end = new CompletableFuture<>();
		StreamingChatResponseHandler handler = new StreamingChatResponseHandler() {

			@Override
			public void onPartialResponse(String text) {
				chunks.accept(text);
			}

			@Override
			public void onCompleteResponse(ChatResponse response) {
				end.complete(response);
			}

			@Override
			public void onError(Throwable error) {
				end.completeExceptionally(error);
			}

		};
		// It reads the stream on the calling thread when the headers are quick.
		Schedulers.boundedElastic().schedule(() -> this.streamingModel.chat(request(this.messages), handler));
		return end;
	}

	@Override
	public void growHistoryTo(int size) {
		while (this.messages.size() < size) {
			this.messages.add(answer(this.messages.subList(0, 1)));
			this.messages.add(UserMessage.from(Work.QUESTION + this.messages.size()));
		}
	}

	private AiMessage answer(List<ChatMessage> history) {
		return this.model.chat(request(history)).aiMessage();
	}

	private ChatRequest request(List<ChatMessage> history) {
		return ChatRequest.builder().messages(history).toolSpecifications(this.tools).build();
	}

}
