package dev.geminitools.internal.advisor;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.core.Ordered;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Offers the tools of {@code gemini-tools.include} on every request, and notes the
 * built-in ones. One advisor does both, since Spring AI joins a stream anew for each.
 */
public final class IncludedToolsAdvisor extends GeminiRequestAdvisor {

	public static final String WITHOUT_INCLUDED_TOOLS = "gemini-tools.without-included-tools";

	private final List<Supplier<List<ToolCallback>>> included;

	public IncludedToolsAdvisor(List<Supplier<List<ToolCallback>>> included) {
		this.included = included;
	}

	// Listing an MCP server's tools blocks, which a subscriber's thread may not.
	@Override
	public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
		if (this.included.isEmpty() || !(request.prompt().getOptions() instanceof GoogleGenAiChatOptions)) {
			return super.adviseStream(request, chain);
		}
		return Mono.fromSupplier(() -> adviseIfGemini(request))
			.subscribeOn(Schedulers.boundedElastic())
			.flatMapMany(chain::nextStream);
	}

	@Override
	ChatClientRequest advise(ChatClientRequest request, GoogleGenAiChatOptions options) {
		if (this.included.isEmpty() || request.context().containsKey(WITHOUT_INCLUDED_TOOLS)) {
			return NotedBuiltins.note(request, toolsOf(options));
		}
		List<ToolCallback> tools = new ArrayList<>(toolsOf(options));
		for (Supplier<List<ToolCallback>> source : this.included) {
			Set<String> offered = tools.stream().map(IncludedToolsAdvisor::nameOf).collect(Collectors.toSet());
			source.get()
				.stream()
				.filter((tool) -> offered.isEmpty() || !offered.contains(nameOf(tool)))
				.forEach(tools::add);
		}
		return NotedBuiltins.note(
				withTools(request, options, tools.subList(toolsOf(options).size(), tools.size()), request.context()),
				tools);
	}

	private static String nameOf(ToolCallback tool) {
		return tool.getToolDefinition().name();
	}

	@Override
	public String getName() {
		return "Gemini Included Tools Advisor";
	}

	// Before the advisor that runs tools, which has to find them in the options.
	@Override
	public int getOrder() {
		return Ordered.HIGHEST_PRECEDENCE + 1;
	}

}
