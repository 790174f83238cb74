package dev.geminitools.internal.advisor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.StreamAdvisorChain;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.core.Ordered;
import reactor.core.publisher.Flux;

import dev.geminitools.internal.execution.RequestState;
import dev.geminitools.internal.execution.ToolLoop;
import dev.geminitools.internal.loop.StarterThreads;

/**
 * Offers the tools of {@code gemini-tools.include} on every request.
 */
public final class IncludedToolsAdvisor extends GeminiRequestAdvisor {

	public static final String WITHOUT_INCLUDED_TOOLS = "gemini-tools.without-included-tools";

	private final List<Supplier<List<ToolCallback>>> included;

	public IncludedToolsAdvisor(List<Supplier<List<ToolCallback>>> included) {
		this.included = included;
	}

	// Listing an MCP server's tools blocks, and the subscriber's thread may be one that
	// must not block.
	@Override
	public Flux<ChatClientResponse> adviseStream(ChatClientRequest request, StreamAdvisorChain chain) {
		if (this.included.isEmpty() || !(request.prompt().getOptions() instanceof GoogleGenAiChatOptions)) {
			return super.adviseStream(request, chain);
		}
		return StarterThreads.supply(() -> adviseIfGemini(request)).flatMapMany(chain::nextStream);
	}

	@Override
	ChatClientRequest advise(ChatClientRequest request, GoogleGenAiChatOptions options) {
		if (this.included.isEmpty() || request.context().containsKey(WITHOUT_INCLUDED_TOOLS)) {
			return request;
		}
		List<ToolCallback> tools = new ArrayList<>(toolsOf(options));
		for (Supplier<List<ToolCallback>> source : this.included) {
			Set<String> offered = tools.stream().map(IncludedToolsAdvisor::nameOf).collect(Collectors.toSet());
			source.get()
				.stream()
				.filter((tool) -> offered.isEmpty() || !offered.contains(nameOf(tool)))
				.forEach(tools::add);
		}
		ToolLoop loop = RequestState.loopIn(options);
		if (loop != null) {
			loop.startsWith(tools);
		}
		// Prompt.mutate() would copy every message.
		return new ChatClientRequest(
				new Prompt(request.prompt().getInstructions(), options.mutate().toolCallbacks(tools).build()),
				new HashMap<>(request.context()));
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
