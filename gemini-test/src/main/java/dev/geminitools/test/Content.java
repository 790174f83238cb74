package dev.geminitools.test;

import java.util.List;

import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a {@link Reply} says, apart from its timing and faults.
 */
sealed interface Content permits ModelTurn, Content.Verbatim, Content.Failure {

	String body(RecordedRequest request, long serial);

	// Each inner list is sent in one go; delays and gates fall between the lists.
	List<List<String>> chunks(RecordedRequest request, long serial, boolean cutShort);

	/**
	 * Whole response bodies, sent as they are.
	 *
	 * @param bodies one for each chunk
	 */
	record Verbatim(List<String> bodies) implements Content {

		@Override
		public String body(RecordedRequest request, long serial) {
			if (this.bodies.size() == 1) {
				return this.bodies.get(0);
			}
			// Later chunks win field by field, and the first candidate gets all the
			// parts.
			ObjectNode merged = Json.object();
			ObjectNode candidate = Json.object();
			ArrayNode parts = merged.arrayNode();
			for (String body : this.bodies) {
				ObjectNode chunk = Json.parseObject(body, "A chunk that answers a call");
				merged.setAll(chunk);
				chunk.at("/candidates/0").forEachEntry(candidate::set);
				chunk.at("/candidates/0/content/parts").forEach(parts::add);
			}
			if (!parts.isEmpty()) {
				candidate.putObject("content").put("role", "model").set("parts", parts);
			}
			if (!candidate.isEmpty()) {
				merged.putArray("candidates").add(candidate);
			}
			return merged.toString();
		}

		@Override
		public List<List<String>> chunks(RecordedRequest request, long serial, boolean cutShort) {
			return this.bodies.stream().map((body) -> List.of(body.replaceAll("[\r\n]", " "))).toList();
		}

	}

	/**
	 * An HTTP response that is the same for a call and a stream.
	 *
	 * @param status the HTTP status
	 * @param contentType the media type
	 * @param text the body
	 */
	record Failure(int status, String contentType, String text) implements Content {

		static Failure of(int status, String message, ObjectNode... details) {
			ObjectNode body = Json.object();
			ObjectNode error = body.putObject("error").put("code", status).put("message", message);
			error.put("status", switch (status) {
				case 400 -> "INVALID_ARGUMENT";
				case 401 -> "UNAUTHENTICATED";
				case 403 -> "PERMISSION_DENIED";
				case 404 -> "NOT_FOUND";
				case 408, 504 -> "DEADLINE_EXCEEDED";
				case 429 -> "RESOURCE_EXHAUSTED";
				case 499 -> "CANCELLED";
				case 500 -> "INTERNAL";
				case 502, 503 -> "UNAVAILABLE";
				default -> "UNKNOWN";
			});
			if (details.length > 0) {
				error.putArray("details").addAll(List.of(details));
			}
			return new Failure(status, "application/json", body.toPrettyString());
		}

		@Override
		public String body(RecordedRequest request, long serial) {
			return this.text;
		}

		@Override
		public List<List<String>> chunks(RecordedRequest request, long serial, boolean cutShort) {
			return List.of(List.of(this.text));
		}

	}

}
