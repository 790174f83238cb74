package dev.geminitools.tool;

import net.bytebuddy.ByteBuddy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;

import dev.geminitools.support.RecordingTool;

import static org.assertj.core.api.Assertions.assertThat;

class McpProviderTests {

	// Spring AI 2.1's MCP modules are not published yet, so only the names are theirs.
	@ParameterizedTest
	@CsvSource({ "org.springframework.ai.mcp.modern.client.SyncModernMcpToolCallbackProvider, false",
			"org.springframework.ai.mcp.modern.client.AsyncModernMcpToolCallbackProvider, false",
			"com.example.OwnProvider, true" })
	void toolOfAnMcpProviderIsSelectedButNotResolvedByAGuessedName(String className, boolean resolved) {
		Class<? extends Provider> type = new ByteBuddy().subclass(Provider.class)
			.name(className)
			.make()
			.load(getClass().getClassLoader())
			.getLoaded();
		GeminiToolCallbackResolver resolver = ToolBeans.resolver(type);
		assertThat(ToolBeans.names(resolver.select("*"))).containsExactly("weather");
		assertThat(resolver.resolve("weather") != null).isEqualTo(resolved);
	}

	public static class Provider implements ToolCallbackProvider {

		@Override
		public ToolCallback[] getToolCallbacks() {
			return new ToolCallback[] { RecordingTool.weather() };
		}

	}

}
