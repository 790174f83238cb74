package dev.geminitools.result;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import io.modelcontextprotocol.client.McpAsyncClient;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.mcp.AsyncMcpToolCallback;
import org.springframework.ai.mcp.SyncMcpToolCallback;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.context.ApplicationContext;
import tools.jackson.databind.JsonNode;

import dev.geminitools.support.Delivery;

import static org.assertj.core.api.Assertions.assertThat;

class McpResultTests extends AbstractResultTests {

	private static final Map<String, Object> DATA = Map.of("free", 7);

	private static McpSyncClient sync;

	private static McpAsyncClient async;

	@BeforeAll
	static void startServers() {
		sync = McpClient.sync(server()).initializationTimeout(Delivery.PATIENCE).build();
		async = McpClient.async(server()).initializationTimeout(Delivery.PATIENCE).build();
		sync.initialize();
		async.initialize().block();
	}

	private static StdioClientTransport server() {
		return new StdioClientTransport(
				ServerParameters.builder(Path.of(System.getProperty("java.home"), "bin", "java").toString())
					.args("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"),
							Server.class.getName())
					.build(),
				McpJsonDefaults.getMapper());
	}

	@AfterAll
	static void stopServers() {
		sync.closeGracefully();
		async.closeGracefully().block(Delivery.PATIENCE);
	}

	private static List<ToolCallback> callbacks(String name) {
		McpSchema.Tool tool = Server.definition(name);
		return List.of(SyncMcpToolCallback.builder().mcpClient(sync).tool(tool).prefixedToolName(name).build(),
				AsyncMcpToolCallback.builder().mcpClient(async).tool(tool).prefixedToolName(name).build());
	}

	private JsonNode resultOf(Route route, ApplicationContext context, String name) {
		List<JsonNode> results = callbacks(name).stream().map((tool) -> resultOf(route, context, name, tool)).toList();
		assertThat(results.get(1)).as("the result of the asynchronous client").isEqualTo(results.get(0));
		return results.get(0);
	}

	@ParameterizedTest
	@EnumSource
	void structuredContentIsSentOnce(Route route) {
		application().run((context) -> {
			assertThat(resultOf(route, context, "data")).isEqualTo(json("{'free':7}"));
			assertThat(resultOf(route, context, "mirrored").toString()).containsOnlyOnce("free");
			assertThat(resultOf(route, context, "summed")).isEqualTo(json("""
					{'content':[{'text':'Rooms'},
					{'data':'[image/png, 3 bytes]','mimeType':'image/png'}],
					'structuredContent':{'free':7}}"""));
			assertThat(inlineData()).hasSize(1);
		});
	}

	@ParameterizedTest
	@EnumSource
	void refusalIsAnErrorWithTheServersText(Route route) {
		application().run((context) -> {
			assertThat(errorOf(resultOf(route, context, "refuses"))).isEqualTo("No such room\nTry 7");
			assertThat(errorOf(resultOf(route, context, "invalid"))).isEqualTo("Room must be a number");
		});
	}

	@ParameterizedTest
	@EnumSource
	void refusalKeepsItsTextInsideAWrapper(Route route) {
		application().run((context) -> Map.of("refuses", "No such room\nTry 7", "invalid", "Room must be a number")
			.forEach((name, text) -> callbacks(name).forEach(
					(tool) -> assertThat(errorOf(resultOf(route, context, name, new Wrapper(tool)))).isEqualTo(text))));
	}

	@ParameterizedTest
	@EnumSource
	void serversInternalErrorIsNotShown(Route route) {
		application().run((context) -> callbacks("breaks")
			.forEach((tool) -> assertThat(errorOf(resultOf(route, context, "breaks", tool))).matches(INTERNAL_ERROR)));
	}

	@ParameterizedTest
	@EnumSource
	void limitOfAToolHolds(Route route) {
		application("gemini-tools.execution[0].match=data", "gemini-tools.execution[0].max-result=5")
			.run((context) -> assertThat(errorOf(resultOf(route, context, "data"))).contains("it has 10 characters"));
	}

	record Wrapper(ToolCallback tool) implements ToolCallback {

		@Override
		public ToolDefinition getToolDefinition() {
			return this.tool.getToolDefinition();
		}

		@Override
		public String call(String input) {
			return this.tool.call(input);
		}

	}

	public static final class Server {

		public static void main(String[] args) {
			PrintStream protocol = System.out;
			// A log line would break the protocol.
			System.setOut(System.err);
			McpServer.sync(new StdioServerTransportProvider(McpJsonDefaults.getMapper(), System.in, protocol))
				.serverInfo("hotel", "1")
				.capabilities(McpSchema.ServerCapabilities.builder().tools(true).build())
				.tools(Stream.of("data", "mirrored", "summed", "refuses", "invalid", "breaks")
					.map((name) -> new SyncToolSpecification(definition(name), (exchange, request) -> answer(request)))
					.toList())
				.build();
		}

		static McpSchema.Tool definition(String name) {
			return McpSchema.Tool.builder(name, McpJsonDefaults.getMapper(), "{\"type\":\"object\"}")
				.description(name)
				.build();
		}

		private static CallToolResult answer(CallToolRequest request) {
			CallToolResult.Builder result = CallToolResult.builder();
			switch (request.name()) {
				case "data" -> result.structuredContent(DATA);
				case "mirrored" -> result.structuredContent(DATA).addTextContent("{ \"free\": 7 }");
				case "summed" -> result.structuredContent(DATA)
					.addTextContent("Rooms")
					.addContent(McpSchema.ImageContent.builder("AAAA", "image/png").build());
				case "refuses" -> result.isError(true).addTextContent("No such room").addTextContent("Try 7");
				case "invalid" -> throw McpError.builder(McpSchema.ErrorCodes.INVALID_PARAMS)
					.message("Room must be a number")
					.build();
				default -> throw new IllegalStateException("select secret");
			}
			return result.build();
		}

	}

}
