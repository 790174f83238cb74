package dev.geminitools.internal.history;

import java.util.List;
import java.util.Objects;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.content.Media;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.capability.GeminiBackend;
import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.springai21.MessageParts;
import dev.geminitools.internal.support.SpringAiLine;

/**
 * Writes the user messages of one request. It refuses media that Gemini is known to
 * refuse, and passes on an unknown type, which Gemini may have learned to read.
 */
final class UserContents {

	static final Content EMPTY = Content.text(Parts.USER, "");

	// Vertex AI refuses a user content that has nothing but empty text.
	private static final Content NO_TEXT = Content.text(Parts.USER, "(This message is empty.)");

	private static final Content ONLY_INSTRUCTION = Content.text(Parts.USER, "Follow your instructions.");

	private static final int MAX_PDF_BYTES = 50 << 20;

	private final GeminiBackend backend;

	private long mediaBytes;

	UserContents(GeminiBackend backend) {
		this.backend = backend;
	}

	Content of(UserMessage message) {
		String text = Objects.requireNonNullElse(message.getText(), "");
		if (SpringAiLine.HAS_PARTS ? MessageParts.isOnlyText(message) : message.getMedia().isEmpty()) {
			return text.isEmpty() ? empty() : Content.text(Parts.USER, text);
		}
		List<ObjectNode> parts = SpringAiLine.HAS_PARTS ? MessageParts.toGemini(message, this::partOf, (call) -> null)
				: MediaParts.after(text, message.getMedia(), this::partOf);
		return parts.isEmpty() ? empty() : Content.of(Parts.USER, parts);
	}

	private Content empty() {
		return (this.backend != GeminiBackend.VERTEX_AI) ? EMPTY : NO_TEXT;
	}

	// Gemini wants a content even when the system instruction says it all.
	Content forPromptWithoutOne(boolean hasInstruction) {
		return (hasInstruction && this.backend == GeminiBackend.VERTEX_AI) ? ONLY_INSTRUCTION : empty();
	}

	private ObjectNode partOf(Media media) {
		Attachment attachment = new Attachment(media);
		String problem = problemWith(attachment);
		if (problem != null) {
			throw new GeminiRequestException("A user message's " + attachment.type() + " cannot be sent: " + problem);
		}
		// Checked before base64 takes memory for all of it.
		this.mediaBytes += attachment.size();
		RequestSize.require(this.mediaBytes / 3 * 4, this.backend);
		return attachment.toPart();
	}

	private @Nullable String problemWith(Attachment attachment) {
		if (!attachment.isReachableFrom(this.backend)) {
			return this.backend.displayName() + " cannot reach its address, and the starter opens none. "
					+ "Give its bytes, a Resource, base64, a public https address, or "
					+ RequestSize.storageOf(this.backend) + ".";
		}
		if (attachment.isInline() && attachment.size() == 0) {
			return "it has no bytes.";
		}
		return (MediaTypes.PDF.equals(attachment.type()) && attachment.size() > MAX_PDF_BYTES) ? "it has "
				+ attachment.size() + " bytes, and Gemini reads PDFs of up to " + MAX_PDF_BYTES + ". Split it." : null;
	}

}
