package dev.geminitools.internal.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.content.Media;
import org.springframework.ai.content.MediaContent;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.GeminiBackend;
import dev.geminitools.capability.GeminiCapabilities;

/**
 * Decides whether and where a tool's media is sent. What Gemini would refuse becomes an
 * error for the model, since a refusal would end the conversation.
 */
final class ToolMedia {

	// The Developer API takes 100 MB in one HTTP request. As base64, this much media
	// leaves 4 MB for the rest.
	private static final long MAX_BYTES = 72_000_000;

	private static final long MAX_PDF_BYTES = 50_000_000;

	private static final Set<String> IN_RESPONSE = Set.of("image/png", "image/jpeg", "image/webp", MediaTypes.PDF);

	private final @Nullable HistoryRules rules;

	private long room;

	private ToolMedia(@Nullable HistoryRules rules, long room) {
		this.rules = rules;
		this.room = room;
	}

	// For a result that is being stored: it keeps what some model or backend reads.
	static ToolMedia forAnyModel() {
		return new ToolMedia(null, MAX_BYTES);
	}

	// For results that share a request with the media of these messages.
	static ToolMedia beside(List<Message> messages, HistoryRules rules) {
		long room = MAX_BYTES;
		for (Message message : messages) {
			if (message instanceof MediaContent content) {
				room -= content.getMedia().stream().mapToLong((media) -> new Attachment(media).size()).sum();
			}
		}
		return new ToolMedia(rules, room);
	}

	// Takes room for the media that fit, and says in words what became of the rest.
	ToolResult admit(ToolResult result) {
		List<Media> kept = new ArrayList<>();
		StringBuilder problems = new StringBuilder();
		for (Media media : result.media()) {
			Attachment attachment = new Attachment(media);
			String problem = problemWith(attachment);
			if (problem == null) {
				this.room -= attachment.size();
				kept.add(media);
			}
			else {
				problems.append("The tool ran, but its " + MediaTypes.nameOf(media.getMimeType()) + " cannot be shown: "
						+ problem + ". ");
			}
		}
		return problems.isEmpty() ? result
				: new ToolResult(result.id(), result.name(), (problems + result.text()).strip(), true, kept);
	}

	private @Nullable String problemWith(Attachment attachment) {
		if (!isRead(attachment)) {
			return "Gemini does not read this type";
		}
		// Gemini's refusal does not say which medium it means, so after one only the
		// media that are most surely accepted are sent.
		if (this.rules != null && this.rules.toolMediaRefused() && !(attachment.isInline()
				&& (IN_RESPONSE.contains(attachment.type()) || "text/plain".equals(attachment.type())))) {
			return "Gemini refused its address or type, or that of another medium";
		}
		if (!attachment.isInline()) {
			return backends().anyMatch(attachment::isReachableFrom) ? null : "Gemini cannot reach its address";
		}
		int size = attachment.size();
		if (size == 0) {
			return "it is empty";
		}
		long limit = MediaTypes.PDF.equals(attachment.type()) ? MAX_PDF_BYTES : MAX_BYTES;
		if (size > limit) {
			return "it is too large, with " + size + " bytes where the size limit is " + limit;
		}
		return (size > this.room) ? "with the other media, the request would be too large for the size limit" : null;
	}

	// Office files are read only inside a function response.
	private boolean isRead(Attachment attachment) {
		if (MediaTypes.isOffice(attachment.type())) {
			return this.rules == null || fitsInResponse(attachment, this.rules.capabilities());
		}
		return backends().anyMatch((backend) -> MediaTypes.isReadInUserContent(attachment.type(), backend));
	}

	private Stream<GeminiBackend> backends() {
		return (this.rules != null) ? Stream.of(this.rules.capabilities().backend())
				: Stream.of(GeminiBackend.values());
	}

	// Inside a function response, each backend reads only addresses of its own storage.
	static boolean fitsInResponse(Attachment attachment, GeminiCapabilities model) {
		boolean typeFits = IN_RESPONSE.contains(attachment.type())
				|| (model.backend() != GeminiBackend.VERTEX_AI && MediaTypes.isOffice(attachment.type()));
		return typeFits && model.has(Capability.MEDIA_IN_FUNCTION_RESPONSES)
				&& (attachment.isInline() || attachment.isInStorageOf(model.backend()));
	}

}
