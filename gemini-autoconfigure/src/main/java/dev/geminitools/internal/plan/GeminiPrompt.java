package dev.geminitools.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.CollectionUtils;

import dev.geminitools.internal.binding.JavaTypes;
import dev.geminitools.internal.history.History;
import dev.geminitools.internal.options.GeminiOptions;
import dev.geminitools.tool.BuiltinTool;

/**
 * A prompt with complete Gemini options, and with the built-in tools set apart.
 */
public record GeminiPrompt(Prompt prompt, GoogleGenAiChatOptions options, List<BuiltinTool> builtins,
		@Nullable OutputRequest output) {

	public static GeminiPrompt of(Prompt prompt, GeminiOptions configured, OfferedTools.Adoption adoption) {
		// Of the chat model's default tools, only the built-in ones are inherited.
		// ToolCallingManager looks a called function up in the request's own options, and
		// would not find a default one.
		GoogleGenAiChatOptions options = GeminiOptions.attach(
				configured.under(prompt.getOptions(), BuiltinTool.class::isInstance), OfferedTools.Adoption.class,
				adoption);
		List<ToolCallback> callbacks = GeminiOptions.toolsOf(options);
		List<ToolCallback> functions = new ArrayList<>(callbacks.size());
		List<BuiltinTool> builtins = new ArrayList<>();
		OutputRequest output = GeminiOptions.attachment(options, OutputRequest.class);
		for (ToolCallback callback : callbacks) {
			if (callback instanceof BuiltinTool builtin) {
				builtins.add(builtin);
			}
			else {
				functions.add(callback);
			}
		}
		if (functions.size() < callbacks.size()) {
			options = options.mutate().toolCallbacks(functions).build();
		}
		return new GeminiPrompt(new Prompt(prompt.getInstructions(), options), options, builtins, output);
	}

	public GeminiPrompt with(JavaTypes types) {
		GoogleGenAiChatOptions options = GeminiOptions.attach(this.options, JavaTypes.class, types);
		return new GeminiPrompt(new Prompt(this.prompt.getInstructions(), options), options, this.builtins,
				this.output);
	}

	GeminiPrompt forModel(String model) {
		GoogleGenAiChatOptions options = this.options.mutate().model(model).build();
		return new GeminiPrompt(new Prompt(this.prompt.getInstructions(), options), options, this.builtins,
				this.output);
	}

	// The messages of this turn's earlier rounds: all after the last user message.
	public List<Message> earlierRounds() {
		return sinceUserSpoke(this.prompt.getInstructions());
	}

	public static List<Message> sinceUserSpoke(List<Message> messages) {
		return messages.subList(lastUserIndex(messages) + 1, messages.size());
	}

	// Names the last message for an error's text, without quoting its content.
	String describeNewMessages() {
		Message last = CollectionUtils.lastElement(this.prompt.getInstructions());
		if (last instanceof ToolResponseMessage results) {
			return results.getResponses()
				.stream()
				.map((result) -> RequestPlan.ownerOf(result.name()))
				.distinct()
				.collect(Collectors.joining(" and ", "the call and the result of ", ""));
		}
		if (last instanceof UserMessage user && !user.getMedia().isEmpty()) {
			return user.getMedia()
				.stream()
				.map((media) -> media.getMimeType().toString())
				.distinct()
				.collect(Collectors.joining(" and ", "the messages, the last of which has media of type ", ""));
		}
		return "the messages";
	}

	String userText() {
		int index = lastUserIndex(this.prompt.getInstructions());
		return (index >= 0) ? Objects.requireNonNullElse(this.prompt.getInstructions().get(index).getText(), "") : "";
	}

	List<Message> messagesFor(OutputPlan output) {
		String instruction = output.instruction();
		String userText = (this.output != null) ? userText() : output.target().withOwnSchema(userText());
		if (instruction.isEmpty() && userText.equals(userText())) {
			return this.prompt.getInstructions();
		}
		List<Message> messages = new ArrayList<>(this.prompt.getInstructions());
		int index = lastUserIndex(messages);
		if (instruction.isEmpty()) {
			messages.set(index, ((UserMessage) messages.get(index)).mutate().text(userText).build());
			return messages;
		}
		if (index < 0) {
			// Leading tool results answer calls in cached content, and Gemini allows
			// nothing between a call and its result. So the instruction follows them.
			long results = messages.stream().takeWhile(ToolResponseMessage.class::isInstance).count();
			messages.add((int) results, new UserMessage(instruction));
		}
		else {
			messages.set(index, History.withInstruction((UserMessage) messages.get(index), instruction));
		}
		return messages;
	}

	private static int lastUserIndex(List<Message> messages) {
		int index = messages.size() - 1;
		while (index >= 0 && !(messages.get(index) instanceof UserMessage)) {
			index--;
		}
		return index;
	}

}
