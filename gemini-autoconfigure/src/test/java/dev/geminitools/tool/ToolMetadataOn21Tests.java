package dev.geminitools.tool;

import java.util.List;

import org.junit.jupiter.api.Test;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;

import static org.assertj.core.api.Assertions.assertThat;

class ToolMetadataOn21Tests {

	@Test
	void beanToolsAndPassedObjectsKeepTheirNeedForConfirmation() {
		for (ToolCallback[] tools : List.of(ToolBeans.resolver(Bank.class).select("*"),
				GeminiToolCallbacks.from(new Bank()))) {
			assertThat(tools).extracting((tool) -> tool.getToolMetadata().requiresConfirmation())
				.containsExactly(false, true);
		}
	}

	static class Bank {

		@Tool
		int balance() {
			return 1;
		}

		@Tool(requiresConfirmation = true)
		int pay() {
			return 0;
		}

	}

}
