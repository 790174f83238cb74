package dev.geminitools.execution;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

import javax.imageio.ImageIO;

import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.spec.McpSchema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.ai.content.Media;
import org.springframework.ai.mcp.SyncMcpToolCallback;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.execution.ToolCallResultConverter;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.util.MimeTypeUtils;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.support.Json;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.BDDMockito.given;
import static org.mockito.Mockito.mock;

class ToolValueTests extends AbstractExecutionTests {

	private static final byte[] BYTES = "not much of a picture".getBytes(StandardCharsets.UTF_8);

	private static final String BASE64 = Base64.getEncoder().encodeToString(BYTES);

	private static final Media PICTURE = Media.builder().mimeType(MimeTypeUtils.IMAGE_PNG).data(BYTES).build();

	private void answerWith(Delivery delivery, ToolCallback tool) {
		this.gemini.enqueue(calls("a"), DONE);
		run(application(), (ask) -> assertThat(delivery.content(ask.tools(tool))).isEqualTo("Done."));
	}

	static Stream<Arguments> deferredValues() {
		FutureTask<String> task = new FutureTask<>(() -> "x");
		task.run();
		Map<Object, String> values = new LinkedHashMap<>();
		values.put(Mono.delay(Duration.ofMillis(5)).thenReturn(Map.of("a", 1)), "{'a':1}");
		values.put(Mono.empty(), "{'result':null}");
		values.put(Flux.range(1, 3), "{'result':[1,2,3]}");
		values.put(Flux.empty(), "{'result':[]}");
		values.put(JdkFlowAdapter.publisherToFlowPublisher(Flux.just(1)), "{'result':[1]}");
		values.put(CompletableFuture.completedFuture(Mono.just("x")), "{'result':'x'}");
		values.put(CompletableFuture.completedStage("x"), "{'result':'x'}");
		values.put(task, "{'result':'x'}");
		values.put(List.of(Mono.just(1), 2), "{'result':[1,2]}");
		values.put(new Object[] { 1, CompletableFuture.completedFuture(2) }, "{'result':[1,2]}");
		values.put(Map.of("a", Mono.just(1), "b", 2), "{'a':1,'b':2}");
		values.put(Map.of("a", List.of(Optional.of(Mono.just(1)))), "{'a':[1]}");
		values.put(Optional.of(Mono.just("x")), "{'result':'x'}");
		values.put(Mono.error(new IllegalStateException("No such room")), "{'error':'No such room'}");
		values.put(CompletableFuture.failedFuture(new Exception("Offline")), "{'error':'Offline'}");
		values.put(Mono.error(new InterruptedException("Elsewhere")), "{'error':'Elsewhere'}");
		values.put(Flux.generate((sink) -> sink.next(1)),
				"{'error':'The tool gave more than 1000 values, which is the limit. Ask for fewer.'}");
		return values.entrySet()
			.stream()
			.flatMap((entry) -> Stream.of(Delivery.values())
				.map((delivery) -> Arguments.of(delivery, entry.getKey(), entry.getValue())));
	}

	@ParameterizedTest
	@MethodSource("deferredValues")
	void deferredValueIsAwaited(Delivery delivery, Object value, String expected) {
		answerWith(delivery, tool("a", () -> value));
		assertThat(results()).containsExactly(json(expected));
	}

	@Test
	void deferredValueSeesTheStreamsReactorContext() {
		this.gemini.enqueue(calls("a"), DONE);
		run(application(),
				(ask) -> ask.tools(tool("a", () -> Mono.deferContextual((context) -> Mono.just(context.get("user")))))
					.stream()
					.content()
					.contextWrite((context) -> context.put("user", "ada"))
					.blockLast(Delivery.PATIENCE));
		assertThat(results()).containsExactly(json("{'result':'ada'}"));
	}

	@ParameterizedTest
	@CsvSource({ "CALL,bean", "STREAM,bean", "CALL,object", "STREAM,object", "CALL,hand-built", "STREAM,hand-built" })
	void methodsGiveEveryKindOfResult(Delivery delivery, String source) {
		this.gemini.enqueue(calls("rooms", "book", "clean", "shout", "photo"), DONE);
		switch (source) {
			case "bean" -> run(application("gemini-tools.include=*").withBean(Hotel.class), delivery::content);
			case "object" -> run(application(), (ask) -> delivery.content(ask.tools(new Hotel())));
			default -> delivery.content(ask().tools(new Hotel()));
		}
		assertThat(results()).startsWith(json("{'result':[7,8]}"), json("{'error':'No such room'}"),
				json("{'result':'Done'}"), json("{'result':'QUIET'}"));
		assertThat(inlineData()).containsExactly(json("{'mimeType':'image/png','data':'" + BASE64 + "'}"));
	}

	private List<JsonNode> inlineData() {
		return sent("/contents").findValues("inlineData");
	}

	@ParameterizedTest
	@EnumSource
	void mediaBesideOtherValuesIsSentOnce(Delivery delivery) {
		answerWith(delivery, tool("a", () -> List.of(Map.of("room", 7), PICTURE)));
		assertThat(results()).containsExactly(json("{'result':[{'room':7},'[image/png, 21 bytes]']}"));
		assertThat(sent("/contents/2/parts/0/functionResponse/parts/0/inlineData/data").asString()).isEqualTo(BASE64);
		assertThat(this.gemini.lastRequest().rawBody()).containsOnlyOnce(BASE64);
	}

	@ParameterizedTest
	@EnumSource
	void bufferedImageBecomesAPng(Delivery delivery) throws IOException {
		answerWith(delivery, tool("a", () -> new BufferedImage(3, 2, BufferedImage.TYPE_INT_RGB)));
		assertThat(inlineData()).singleElement().returns("image/png", (data) -> data.path("mimeType").asString());
		assertThat(ImageIO.read(new ByteArrayInputStream(inlineData().get(0).get("data").binaryValue())).getWidth())
			.isEqualTo(3);
	}

	@Test
	void imageThatReturnsDirectlyStaysInItsText() {
		this.gemini.enqueue(calls("a"));
		run(application(),
				(ask) -> assertThat(ask
					.tools(builder("a", () -> new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB))
						.toolMetadata(ToolMetadata.builder().returnDirect(true).build())
						.build())
					.call()
					.content()).contains("iVBOR"));
	}

	@ParameterizedTest
	@EnumSource
	void jsonThatOnlyLooksLikeMediaStaysText(Delivery delivery) {
		String lookalike = text("[{'type':'image','mimeType':'image/png','data':'" + BASE64 + "'}]");
		answerWith(delivery, RecordingTool.of("a", "{}").returning(lookalike));
		assertThat(results()).containsExactly(json("{'result':" + lookalike + "}"));
		assertThat(inlineData()).isEmpty();
	}

	@ParameterizedTest
	@EnumSource
	void mcpImagesAudioAndResourcesBecomeMediaAndTheRestStaysText(Delivery delivery) {
		answerWith(delivery, mcpTool("""
				[{'type':'text','text':'Here'}, {'type':'image','mimeType':'image/png','data':'AAAA'},
				 {'type':'audio','mimeType':'audio/wav','data':'BBBB'},
				 {'type':'resource','resource':{'uri':'file:///plan.pdf','mimeType':'application/pdf','blob':'CCCC'}},
				 {'type':'resource','resource':{'uri':'file:///notes.txt','text':'Notes'}},
				 {'type':'resource_link','name':'more','uri':'file:///more.png','mimeType':'image/png'},
				 {'type':'image','mimeType':'image/png','data':'no base64!'}]"""));
		assertThat(inlineData()).map((data) -> data.get("data").asString())
			.containsExactlyInAnyOrder("AAAA", "BBBB", "CCCC");
		assertThat(results().get(0).toString()).contains("Here", "plan.pdf", "Notes", "more.png", "no base64!")
			.doesNotContain("AAAA", "BBBB", "CCCC");
		assertThat(this.gemini.lastRequest().rawBody()).doesNotContain("fileData");
	}

	private static ToolCallback mcpTool(String contents) {
		McpSyncClient client = mock();
		given(client.callTool(any()))
			.willReturn(Json.MAPPER.treeToValue(json("{'content':" + contents + "}"), McpSchema.CallToolResult.class));
		return SyncMcpToolCallback.builder()
			.mcpClient(client)
			.tool(McpSchema.Tool.builder("a", McpJsonDefaults.getMapper(), "{\"type\":\"object\"}")
				.description("A")
				.build())
			.build();
	}

	static class Hotel {

		@Tool(description = "Lists rooms")
		Flux<Integer> rooms() {
			return Flux.just(7, 8);
		}

		@Tool(description = "Books")
		String book() {
			throw new IllegalArgumentException("No such room");
		}

		@Tool(description = "Cleans")
		Mono<Void> clean() {
			return Mono.empty();
		}

		@Tool(description = "Shouts", resultConverter = Shouting.class)
		CompletableFuture<String> shout() {
			return CompletableFuture.completedFuture("quiet");
		}

		@Tool(description = "Shows a room")
		Mono<Media> photo() {
			return Mono.just(PICTURE);
		}

	}

	public static class Shouting implements ToolCallResultConverter {

		@Override
		public String convert(Object result, Type type) {
			return ((String) result).toUpperCase(Locale.ROOT);
		}

	}

}
