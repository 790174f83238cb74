package dev.geminitools.internal.history;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;

import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.internal.springai21.MessageParts;
import dev.geminitools.internal.support.SpringAiLine;

/**
 * Drafts the step of an assistant message that has no stored turn, such as another
 * provider's or one of Spring AI's own Gemini model, from its text, calls and parts.
 */
record MessageRebuild(GeminiCapabilities capabilities, CallParts callParts) {

	StepDraft draft(AssistantMessage message) {
		SpringAiMetadata springAi = new SpringAiMetadata(message);
		List<ObjectNode> parts = partsOf(message, springAi.answerText());
		boolean signed = parts.stream().anyMatch((part) -> part.has(Parts.SIGNATURE));
		Iterator<ToolCall> calls = message.getToolCalls().iterator();
		Iterator<String> signatures = signed ? Collections.emptyIterator() : springAi.callSignatures().iterator();
		StepDraft step = new StepDraft();
		for (ObjectNode part : parts) {
			if (Parts.isCall(part)) {
				ToolCall call = calls.next();
				if (signatures.hasNext()) {
					part.put(Parts.SIGNATURE, signatures.next());
				}
				step.addCall((signed || springAi.isFromGemini()) ? CallParts.withId(part, call) : part, call, null);
			}
			else if (!Parts.isServerSide(part) || this.capabilities.has(Capability.SERVER_SIDE_TOOL_INVOCATIONS)) {
				step.parts.add(part);
			}
		}
		return step;
	}

	private List<ObjectNode> partsOf(AssistantMessage message, String text) {
		if (SpringAiLine.HAS_PARTS && text.equals(message.getText())) {
			List<ObjectNode> parts = MessageParts.toGemini(message, MediaParts::of, this.callParts::of);
			if (text.isBlank()) {
				parts.removeIf((part) -> part.size() == 1 && Parts.isAnswerText(part));
			}
			return parts;
		}
		List<ObjectNode> parts = MediaParts.after(text.isBlank() ? "" : text, message.getMedia(), MediaParts::of);
		message.getToolCalls().forEach((call) -> parts.add(this.callParts.of(call)));
		return parts;
	}

}
