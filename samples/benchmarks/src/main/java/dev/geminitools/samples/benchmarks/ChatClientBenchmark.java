package dev.geminitools.samples.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * One request through an application's auto-configured {@code ChatClient}. Each request
 * has new callbacks with new schema strings, as an MCP provider's have.
 *
 * @since 0.1.0
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class ChatClientBenchmark {

	@Param({ "0x1", "169x1", "20x1001" })
	public String amount;

	@Param({ Contender.STARTER, Contender.SPRING_AI })
	public String client;

	private SinkServer server;

	private ConfigurableApplicationContext context;

	private ChatClient chat;

	private List<Message> messages;

	private List<byte[]> schemas;

	@Setup
	public void start() throws IOException {
		this.server = new SinkServer(Work.TEXT_REPLY);
		List<Integer> size = Work.sizeOf(this.amount);
		this.context = Applications.of(this.client, this.server.baseUrl());
		SpringAiContender history = new SpringAiContender(this.context, 0);
		history.growHistoryTo(size.get(1));
		this.messages = history.messages();
		this.chat = this.context.getBean(ChatClient.Builder.class).build();
		this.schemas = IntStream.range(0, size.get(0))
			.mapToObj((number) -> Work.schema(number).getBytes(StandardCharsets.ISO_8859_1))
			.toList();
	}

	@Benchmark
	public @Nullable String chatClient() {
		List<ToolCallback> tools = new ArrayList<>();
		this.schemas.forEach(
				(schema) -> tools.add(FixedTool.of(tools.size(), new String(schema, StandardCharsets.ISO_8859_1))));
		return this.chat.prompt().messages(this.messages).tools(tools).call().content();
	}

	@TearDown
	public void stop() throws IOException {
		this.context.close();
		this.server.close();
	}

}
