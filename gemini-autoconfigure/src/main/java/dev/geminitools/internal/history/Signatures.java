package dev.geminitools.internal.history;

import java.util.Base64;
import java.util.List;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.capability.Capability;
import dev.geminitools.capability.GeminiBackend;
import dev.geminitools.capability.GeminiCapabilities;

/**
 * Puts the placeholder that Gemini accepts where a real signature is missing or refused.
 */
final class Signatures {

	private static final String PLACEHOLDER = "skip_thought_signature_validator";

	private static final String ENCODED_PLACEHOLDER = Base64.getEncoder().encodeToString(Content.utf8(PLACEHOLDER));

	private Signatures() {
	}

	// Gemini signs only the first of parallel calls.
	static void signFirstCall(List<JsonNode> parts, GeminiCapabilities capabilities) {
		if (capabilities.has(Capability.REQUIRES_THOUGHT_SIGNATURES)) {
			parts.stream()
				.filter(Parts::isCall)
				.findFirst()
				.filter((call) -> !call.hasNonNull(Parts.SIGNATURE))
				.ifPresent((call) -> sign(call, capabilities));
		}
	}

	static void replaceAll(List<JsonNode> parts, GeminiCapabilities capabilities) {
		parts.stream().filter((part) -> part.has(Parts.SIGNATURE)).forEach((part) -> sign(part, capabilities));
	}

	// Recorded traffic shows the Developer API accepting the base64 placeholder, and
	// Vertex AI the plain one.
	private static void sign(JsonNode part, GeminiCapabilities capabilities) {
		((ObjectNode) part).put(Parts.SIGNATURE,
				(capabilities.backend() != GeminiBackend.VERTEX_AI) ? ENCODED_PLACEHOLDER : PLACEHOLDER);
	}

}
