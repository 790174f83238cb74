package dev.geminitools.samples.mcp;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;

import dev.geminitools.test.MockGeminiServer;

/**
 * Uses the tools of {@link WorkshopServer}, which Spring AI starts as a process.
 *
 * @since 0.1.0
 */
@SpringBootApplication
public class McpToolsApplication {

	public static void main(String[] args) throws InterruptedException {
		System.out.println("The model's side is scripted. The MCP server, its client and the starter run for real.\n");
		try (MockGeminiServer gemini = MockGeminiServer.start();
				ConfigurableApplicationContext context = SpringApplication.run(McpToolsApplication.class,
						"--gemini-tools.base-url=" + gemini.baseUrl(), "--spring.ai.google.genai.api-key=scripted")) {
			gemini.respondWith((request) -> {
				JsonNode contents = request.body().get("contents");
				contents.get(contents.size() - 1).findValues("functionResponse").forEach(McpToolsApplication::print);
				return ScriptedWorkshop.reply(request);
			});
			context.getBean(Workshop.class).work().forEach(System.out::println);
		}
	}

	private static void print(JsonNode result) {
		System.out.println(result.get("name").asString() + " -> " + result.get("response"));
		result.findValues("inlineData")
			.forEach((media) -> System.out
				.println("  with " + media.get("mimeType").asString() + " for the model to see"));
	}

}
