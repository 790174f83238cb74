package dev.geminitools.autoconfigure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import com.fasterxml.jackson.annotation.JsonRawValue;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.util.PatternMatchUtils;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.GeminiBackend;
import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.capability.LearnedRepair;
import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.error.GeminiSchemaException;
import dev.geminitools.schema.SchemaRepair;
import dev.geminitools.tool.GeminiToolCallbackResolver;

/**
 * Shows the model's flags, and each tool as Gemini sees it.
 *
 * @since 0.1.0
 */
@Endpoint(id = "gemini")
public class GeminiEndpoint {

	private final GeminiChatModel model;

	private final @Nullable GeminiToolCallbackResolver resolver;

	public GeminiEndpoint(GeminiChatModel model, @Nullable GeminiToolCallbackResolver resolver) {
		this.model = model;
		this.resolver = resolver;
	}

	@ReadOperation
	public GeminiDescriptor gemini() {
		GeminiCapabilities capabilities = this.model.getCapabilities();
		Map<String, FlagDescriptor> flags = new LinkedHashMap<>();
		for (Capability flag : Capability.values()) {
			flags.put(flag.propertyName(), new FlagDescriptor(capabilities.has(flag), capabilities.sourceOf(flag)));
		}
		GeminiToolCallbackResolver resolver = this.resolver;
		List<ToolDescriptor> tools = (resolver != null)
				? resolver.all().stream().map((tool) -> describe(tool, resolver.includePatterns())).toList()
				: List.of();
		return new GeminiDescriptor(capabilities.model(), capabilities.backend(), flags, tools);
	}

	/**
	 * Show what refusals have taught, about any model or schema.
	 * @param topic {@code learned}
	 * @return the repairs that requests get in advance, or {@code null} for another topic
	 */
	@ReadOperation
	public @Nullable LearnedDescriptor learned(@Selector String topic) {
		return "learned".equals(topic) ? new LearnedDescriptor(this.model.getLearnedRepairs()) : null;
	}

	private ToolDescriptor describe(ToolCallback tool, List<String> include) {
		String name = tool.getToolDefinition().name();
		boolean included = PatternMatchUtils.simpleMatch(include.toArray(String[]::new), name);
		try {
			GeminiChatModel.ToolDescription description = this.model.describe(tool);
			return new ToolDescriptor(name, description.wireName(), included, description.schema().repairs(),
					description.schema().json(), null);
		}
		catch (GeminiSchemaException ex) {
			return new ToolDescriptor(name, null, included, List.of(), null, ex.getMessage());
		}
	}

	/**
	 * The configured model and the context's tools.
	 *
	 * @param model the model's name
	 * @param backend the service that runs it
	 * @param flags its flags by name
	 * @param tools the tools
	 */
	public record GeminiDescriptor(String model, GeminiBackend backend, Map<String, FlagDescriptor> flags,
			List<ToolDescriptor> tools) implements OperationResponseBody {

	}

	/**
	 * What refusals have taught.
	 *
	 * @param learned the repairs that requests get in advance
	 */
	public record LearnedDescriptor(List<LearnedRepair> learned) implements OperationResponseBody {

	}

	/**
	 * A capability flag.
	 *
	 * @param value its value
	 * @param source where the value came from
	 */
	public record FlagDescriptor(boolean value, String source) {
	}

	/**
	 * A tool as Gemini sees it.
	 *
	 * @param name its own name
	 * @param wireName the name that Gemini is given
	 * @param included whether every request offers it
	 * @param repairs what was changed in its schema
	 * @param schema the JSON that is sent
	 * @param error why it cannot be sent
	 */
	public record ToolDescriptor(String name, @Nullable String wireName, boolean included, List<SchemaRepair> repairs,
			@JsonRawValue @Nullable String schema, @Nullable String error) {
	}

}
