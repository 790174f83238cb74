package dev.geminitools.samples.mcp;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

import javax.imageio.ImageIO;

import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;

/**
 * An MCP server on standard input and output, with names and schemas that Gemini refuses
 * as they are. It ends with its input.
 *
 * @since 0.1.0
 */
public final class WorkshopServer {

	// A required name without a property, a reference into the properties, and a loop
	// without an exit.
	private static final String PRINT_SCHEMA = """
			{"type": "object", "required": ["width", "height", "printer"],
			 "properties": {
			   "width": {"type": "integer", "maximum": 250},
			   "height": {"$ref": "#/properties/width"},
			   "settings": {"$ref": "#/$defs/value"}},
			 "$defs": {"value": {"anyOf": [
			   {"type": ["string", "number"]},
			   {"type": "object", "additionalProperties": {"$ref": "#/$defs/value"}}]}}}""";

	private static final String NO_ARGUMENTS = "{\"type\": \"object\"}";

	private WorkshopServer() {
	}

	public static void main(String[] args) {
		AtomicReference<McpSyncServer> server = new AtomicReference<>();
		SyncToolSpecification cut = tool("laser_cut", "Cuts the sheet, and takes a photo of it", NO_ARGUMENTS,
				(arguments) -> CallToolResult.builder()
					.addTextContent("1 sheet cut")
					.addContent(McpSchema.ImageContent.builder(Base64.getEncoder().encodeToString(photo()), "image/png")
						.build())
					.build());
		server.set(McpServer.sync(new StdioServerTransportProvider(McpJsonDefaults.getMapper()))
			.serverInfo("workshop", "1")
			.capabilities(McpSchema.ServerCapabilities.builder().tools(true).build())
			.strictToolNameValidation(false)
			.validateToolInputs(false)
			.tools(tool("3d_print", "Prints a plate, in millimetres", PRINT_SCHEMA,
					(arguments) -> result("Printed " + arguments.get("width") + " x " + arguments.get("height"),
							false)),
					tool("库存", "Counts the stock", NO_ARGUMENTS,
							(arguments) -> result("The stock database is offline", true)),
					tool("unlock_laser", "Makes the laser cutter available", NO_ARGUMENTS, (arguments) -> {
						Objects.requireNonNull(server.get()).addTool(cut);
						return result("Unlocked", false);
					}))
			.build());
	}

	// About 300 KB, since noise does not compress.
	static byte[] photo() {
		BufferedImage image = new BufferedImage(400, 250, BufferedImage.TYPE_INT_RGB);
		image.setRGB(0, 0, 400, 250, new Random(1).ints(400 * 250).toArray(), 0, 400);
		ByteArrayOutputStream png = new ByteArrayOutputStream();
		try {
			ImageIO.write(image, "png", png);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
		return png.toByteArray();
	}

	private static SyncToolSpecification tool(String name, String description, String schema,
			Function<Map<String, Object>, CallToolResult> work) {
		return new SyncToolSpecification(
				McpSchema.Tool.builder(name, McpJsonDefaults.getMapper(), schema).description(description).build(),
				(exchange, request) -> work.apply(request.arguments()));
	}

	private static CallToolResult result(String text, boolean error) {
		return CallToolResult.builder().addTextContent(text).isError(error).build();
	}

}
