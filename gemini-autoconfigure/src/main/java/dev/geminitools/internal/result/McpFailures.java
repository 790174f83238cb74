package dev.geminitools.internal.result;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema.ErrorCodes;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.execution.ToolExecutionException;

import dev.geminitools.error.ModelFeedbackException;
import dev.geminitools.internal.support.Json;

/**
 * Turns what an MCP server says of a failed call into an error for the model. Loaded only
 * where MCP is present.
 */
final class McpFailures {

	private static final String SPRING_AI_PREFIX = "Error calling tool: ";

	private static final Pattern PRINTED_TEXT = Pattern
		.compile("TextContent\\[annotations=.*?, text=(.*?), meta=(?:null|\\{)", Pattern.DOTALL);

	private McpFailures() {
	}

	// Any callback may wrap one of MCP's. Other protocol errors are the application's.
	static RuntimeException translate(ToolDefinition tool, RuntimeException failure, ResultTarget target) {
		if (failure instanceof McpError error && error.getJsonRpcError() != null) {
			int code = error.getJsonRpcError().code();
			if (code == ErrorCodes.INVALID_PARAMS) {
				Object details = error.getJsonRpcError().data();
				return told(tool, error.getMessage() + ((details != null) ? " " + Json.write(details) : ""), error,
						target);
			}
			return (code == ErrorCodes.INTERNAL_ERROR) ? new ToolExecutionException(tool, error) : error;
		}
		String printed = printedContent(failure);
		if (printed == null) {
			return failure;
		}
		return told(tool,
				PRINTED_TEXT.matcher(printed).results().map((text) -> text.group(1)).collect(Collectors.joining("\n")),
				failure.getCause(), target);
	}

	// Spring AI's callbacks keep only the toString() of a failed call's content.
	private static @Nullable String printedContent(RuntimeException failure) {
		if (!(failure instanceof ToolExecutionException && failure.getCause() instanceof IllegalStateException cause)) {
			return null;
		}
		boolean ofMcp = Stream.of(cause.getStackTrace())
			.limit(1)
			.anyMatch((frame) -> frame.getClassName().startsWith(McpContent.PACKAGE));
		String message = cause.getMessage();
		return (ofMcp && message != null && message.startsWith(SPRING_AI_PREFIX)) ? message : null;
	}

	static ToolExecutionException told(ToolDefinition tool, String text, @Nullable Throwable cause,
			ResultTarget target) {
		String message = text.isBlank() ? "The tool failed, and its server gave no reason." : text;
		return new ToolExecutionException(tool,
				new ModelFeedbackException(target.bound(ToolOutput.error(message)).text(), cause));
	}

}
