package dev.geminitools.samples.recipes.mcp;

import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.stereotype.Service;

import dev.geminitools.tool.GeminiToolCallbackResolver;

@Service
class Librarian {

	private final ChatClient chat;

	private final GeminiToolCallbackResolver tools;

	Librarian(ChatClient.Builder builder, GeminiToolCallbackResolver tools) {
		this.chat = builder.build();
		this.tools = tools;
	}

	@Nullable String ask(String question) {
		return this.chat.prompt(question).tools(List.of(this.tools.select("find_*"))).call().content();
	}

}
