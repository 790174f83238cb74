package dev.geminitools.internal.execution;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.CollectionUtils;

import dev.geminitools.internal.history.ToolResult;
import dev.geminitools.internal.options.GeminiOptions;

/**
 * The calls of one round and their tools, and the prompts and responses that a manager
 * gets for them.
 */
public final class ToolBatch {

	private final Prompt prompt;

	private final ChatResponse response;

	private final Generation generation;

	private final Map<String, ToolCallback> called = new LinkedHashMap<>();

	private final List<ToolCallback> others = new ArrayList<>();

	private ToolBatch(Prompt prompt, ChatResponse response, Generation generation) {
		this.prompt = prompt;
		this.response = response;
		this.generation = generation;
		Set<String> wanted = list().stream().map(ToolCall::name).collect(Collectors.toCollection(HashSet::new));
		for (ToolCallback tool : GeminiOptions.toolsOf(prompt.getOptions())) {
			// An MCP tool writes out its schema each time it is asked for its name.
			String name = wanted.isEmpty() ? "" : tool.getToolDefinition().name();
			if (wanted.remove(name)) {
				this.called.put(name, tool);
			}
			else {
				this.others.add(tool);
			}
		}
	}

	// Null for a response without calls. A manager runs those of the first generation
	// that has any.
	public static @Nullable ToolBatch in(Prompt prompt, ChatResponse response) {
		for (Generation generation : response.getResults()) {
			if (generation.getOutput().hasToolCalls()) {
				return new ToolBatch(prompt, response, generation);
			}
		}
		return null;
	}

	boolean offersAllCalledTools() {
		return list().stream().allMatch((call) -> toolOf(call) != null);
	}

	boolean returnsDirectly(ToolCall call) {
		ToolCallback tool = toolOf(call);
		return tool != null && tool.getToolMetadata().returnDirect();
	}

	public AssistantMessage message() {
		return this.generation.getOutput();
	}

	public List<ToolCall> list() {
		return message().getToolCalls();
	}

	// Null for a tool that only the manager knows.
	public @Nullable ToolCallback toolOf(ToolCall call) {
		return this.called.get(call.name());
	}

	// True if an outer decorator has this round already, as when the application's
	// manager wraps the decorated bean.
	boolean areIntercepted() {
		return this.called.values().stream().anyMatch(InterceptedTool.class::isInstance);
	}

	Prompt prompt() {
		return this.prompt;
	}

	// The manager counts results to apply its limits, so a call that it gets alone comes
	// with results for those before it. The called tools go first, where it finds them
	// soonest.
	Prompt prompt(List<ToolCall> countedBefore, InterceptedTool.Handler handler) {
		if (this.called.isEmpty() || !(this.prompt.getOptions() instanceof ToolCallingChatOptions options)) {
			return this.prompt;
		}
		List<ToolCallback> tools = new ArrayList<>();
		this.called.forEach((name, tool) -> tools.add(new InterceptedTool(name, tool, handler)));
		tools.addAll(this.others);
		List<Message> messages = this.prompt.getInstructions();
		if (!countedBefore.isEmpty()) {
			messages = new ArrayList<>(earlierMessages());
			messages.add(messageWith(countedBefore));
			messages.add(ToolResponseMessage.builder()
				.responses(countedBefore.stream().map((call) -> new ToolResponse(call.id(), call.name(), "")).toList())
				.build());
		}
		// The copy drops the RequestScope, which would put GuardedTools around these
		// callbacks.
		ToolCallingChatOptions.Builder<?> copy = (options instanceof GeminiOptions)
				? GoogleGenAiChatOptions.builder().combineWith(options.mutate()) : options.mutate();
		return new Prompt(messages, copy.toolCallbacks(tools).build());
	}

	ChatResponse response() {
		return this.response;
	}

	ChatResponse responseWith(ToolCall call) {
		return new ChatResponse(List.of(new Generation(messageWith(List.of(call)), this.generation.getMetadata())),
				this.response.getMetadata());
	}

	private AssistantMessage messageWith(List<ToolCall> calls) {
		return AssistantMessage.builder()
			.content(Objects.requireNonNullElse(message().getText(), ""))
			.properties(message().getMetadata())
			.toolCalls(calls)
			.build();
	}

	List<Message> historyWith(List<ToolResult> results) {
		List<Message> history = new ArrayList<>(earlierMessages());
		history.add(message());
		history.add(ToolResult.toMessage(results, Map.of()));
		return history;
	}

	// The messages before the calls. The prompt of a resumed turn may end with the paused
	// message itself.
	List<Message> earlierMessages() {
		List<Message> messages = this.prompt.getInstructions();
		return (CollectionUtils.lastElement(messages) instanceof AssistantMessage last
				&& last.getToolCalls().equals(list())) ? messages.subList(0, messages.size() - 1) : messages;
	}

}
