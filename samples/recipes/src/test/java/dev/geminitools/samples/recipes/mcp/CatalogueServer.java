package dev.geminitools.samples.recipes.mcp;

import java.util.List;

import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;

/**
 * An MCP server on standard input and output, which ends with its input.
 */
public final class CatalogueServer {

	private static final String SCHEMA = """
			{"type": "object", "required": ["title"], "properties": {"title": {"type": "string"}}}""";

	private CatalogueServer() {
	}

	public static void main(String[] args) {
		McpServer.SyncSpecification<?> server = McpServer
			.sync(new StdioServerTransportProvider(McpJsonDefaults.getMapper()))
			.serverInfo("catalogue", "1");
		for (String name : List.of("find_book", "remove_book")) {
			server.toolCall(McpSchema.Tool.builder(name, McpJsonDefaults.getMapper(), SCHEMA).description(name).build(),
					(exchange, request) -> McpSchema.CallToolResult.builder()
						.addTextContent(request.arguments().get("title") + " is on shelf 4")
						.build());
		}
		server.build();
	}

}
