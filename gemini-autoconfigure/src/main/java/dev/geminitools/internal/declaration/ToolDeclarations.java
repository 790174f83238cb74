package dev.geminitools.internal.declaration;

import java.util.Objects;
import java.util.stream.Collectors;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.core.log.LogMessage;

import dev.geminitools.error.GeminiSchemaException;
import dev.geminitools.internal.callback.ToolSchemas;
import dev.geminitools.internal.support.WeightedCache;
import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.schema.ProcessedSchema;
import dev.geminitools.schema.SchemaRepair;

/**
 * Declares tools, and remembers declarations by content, because callback objects are
 * often new on each request.
 */
public final class ToolDeclarations {

	private static final Log logger = LogFactory.getLog(ToolDeclarations.class);

	private static final long CACHED_BYTES = 32 << 20;

	private final GeminiSchemaPostProcessor postProcessor;

	private final WeightedCache<Key, ToolDeclaration> cache = new WeightedCache<>(CACHED_BYTES,
			(key, declaration) -> key.description().length() + key.schema().length() + declaration.weight());

	public ToolDeclarations(GeminiSchemaPostProcessor postProcessor) {
		this.postProcessor = postProcessor;
	}

	public ToolDeclaration declare(ToolCallback callback) {
		ToolDefinition definition = callback.getToolDefinition();
		Key key = new Key(callback.getClass(), definition.name(),
				Objects.requireNonNullElse(definition.description(), ""),
				Objects.requireNonNullElse(definition.inputSchema(), ""));
		return this.cache.get(key, () -> create(key, callback));
	}

	private ToolDeclaration create(Key key, ToolCallback callback) {
		try {
			String schema = key.schema().isBlank() ? "" : ToolSchemas.inputSchema(callback);
			ToolDeclaration declaration = ToolDeclaration.of(key.name(), key.description(), schema, this.postProcessor,
					() -> this.cache.weighAgain(key));
			report(declaration);
			return declaration;
		}
		catch (GeminiSchemaException ex) {
			throw ex.ofTool(key.name());
		}
	}

	private void report(ToolDeclaration declaration) {
		ProcessedSchema schema = declaration.schema();
		if (schema.loosened()) {
			logger.warn("Gemini sees a looser schema for tool '" + declaration.name() + "' than the tool has: "
					+ schema.repairs()
						.stream()
						.filter(SchemaRepair::loosens)
						.limit(5)
						.map((repair) -> repair.description() + " at '" + repair.pointer() + "'")
						.collect(Collectors.joining("; ")));
		}
		logger.debug(LogMessage.format("Declared tool '%s' as '%s' with repairs %s", declaration.name(),
				declaration.wireName(), schema.repairs()));
	}

	private record Key(Class<?> callbackType, String name, String description, String schema) {
	}

}
