package dev.geminitools.samples.benchmarks;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.util.Assert;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

/**
 * The heap that one model keeps after many tenants have each called their own tool once.
 *
 * @since 0.1.0
 */
public final class TenantMemory {

	private static final int PROPERTIES = 60;

	private static final List<String> KINDS = List.of("\"type\":\"string\",\"maxLength\":200",
			"\"type\":\"integer\",\"minimum\":0", "\"type\":\"string\",\"enum\":[\"open\",\"closed\",\"archived\"]",
			"\"type\":\"array\",\"items\":{\"type\":\"string\"}");

	private TenantMemory() {
	}

	public static void main(String[] args) {
		try (MockGeminiServer gemini = MockGeminiServer.start()) {
			gemini.stopRecording();
			gemini
				.respondWith((request) -> (request.body().path("contents").size() > 1) ? Reply.text(Work.ANSWER) : Reply
					.call(request.body().at("/tools/0/functionDeclarations/0/name").asString(), "{\"field_1\":5}"));
			ChatClient chat = ChatClient
				.create(GeminiChatModel.builder(GeminiClients.build(Clients.to(gemini.baseUrl()))).build());
			serve(chat, 0);
			long before = usedHeap();
			for (int tenant = 1; tenant <= 6000; tenant++) {
				serve(chat, tenant);
				if (tenant % 2000 == 0) {
					System.out.printf(Locale.ROOT, "%d tenants: %.1f MB kept%n", tenant, (usedHeap() - before) / 1e6);
				}
			}
			// Keeps the model reachable through the last measurement.
			serve(chat, 0);
		}
	}

	private static void serve(ChatClient chat, int tenant) {
		String schema = IntStream.range(0, PROPERTIES)
			.mapToObj((field) -> "\"field_%d\":{%s,\"description\":\"Field %d of the records of tenant %d\"}"
				.formatted(field, KINDS.get(field % KINDS.size()), field, tenant))
			.collect(Collectors.joining(",", "{\"type\":\"object\",\"properties\":{", "},\"required\":[\"field_1\"]}"));
		String answer = chat.prompt(Work.QUESTION).tools(FixedTool.of(tenant, schema)).call().content();
		Assert.state(Work.ANSWER.equals(answer), "A tenant got no answer");
	}

	private static long usedHeap() {
		ManagementFactory.getMemoryMXBean().gc();
		return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
	}

}
