package dev.geminitools.test;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;

/**
 * Issues and verifies call ids and thought signatures. A signature carries its own
 * checksum, so it stays valid on another server and a load run stores nothing. One
 * without this class's {@code MARK} is accepted, since it may come from a stored history.
 */
final class Signatures {

	static final String CALL_ID_PREFIX = "mock-call-";

	private static final String MARK = "mock-signature:";

	// How MARK appears after one decoding, when a client has base64-encoded a signature
	// twice.
	private static final String ENCODED_MARK = encode(MARK);

	private Signatures() {
	}

	// The last bytes are not UTF-8, so a client that treats a signature as text spoils
	// it.
	static String sign(String subject) {
		return encode(MARK + subject + ":" + Integer.toHexString(subject.hashCode()) + "\u00ff\u00fe");
	}

	static byte[] decode(String signature, String path) {
		try {
			return Json.bytes(signature);
		}
		catch (IllegalArgumentException ex) {
			throw new Rejection("Invalid value at '" + path + ".thought_signature' (TYPE_BYTES), "
					+ "Base64 decoding failed for \"" + signature + "\"");
		}
	}

	static boolean isInvalid(byte[] signature, String callId, boolean vertexAi) {
		if (isPlaceholder(signature, "skip_thought_signature_validator")) {
			return false;
		}
		if (isPlaceholder(signature, "context_engineering_is_the_way_to_go")) {
			return vertexAi;
		}
		String text = new String(signature, StandardCharsets.ISO_8859_1);
		if (callId.startsWith(CALL_ID_PREFIX)) {
			return !encode(text).equals(sign(callId));
		}
		if (text.startsWith(MARK)) {
			String subject = text.substring(MARK.length(), Math.max(MARK.length(), text.lastIndexOf(':')));
			return !encode(text).equals(sign(subject));
		}
		return text.contains(MARK) || text.contains(ENCODED_MARK);
	}

	private static boolean isPlaceholder(byte[] signature, String placeholder) {
		return Arrays.equals(signature, placeholder.getBytes(StandardCharsets.US_ASCII))
				|| Arrays.equals(signature, Base64.getUrlDecoder().decode(placeholder));
	}

	private static String encode(String bytes) {
		return Base64.getEncoder().encodeToString(bytes.getBytes(StandardCharsets.ISO_8859_1));
	}

}
