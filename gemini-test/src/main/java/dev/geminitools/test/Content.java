package dev.geminitools.test;

import java.util.List;

import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a {@link Reply} says, apart from its timing and faults.
 */
sealed interface Content permits ModelTurn, Content.Verbatim, Content.Raw {

	String body(RecordedRequest request, long serial);

	// Each inner list is sent in one go; delays and gates fall between the lists.
	List<List<String>> chunks(RecordedRequest request, long serial, boolean cutShort);

	// What goes on the wire for one chunk of a stream.
	default String frame(String chunk) {
		return event(chunk);
	}

	static String event(String data) {
		return "data: " + data + "\r\n\r\n";
	}

	/**
	 * Pieces of a body, without the framing of events.
	 *
	 * @param pieces one for each write
	 */
	record Raw(List<String> pieces) implements Content {

		@Override
		public String body(RecordedRequest request, long serial) {
			return String.join("", this.pieces);
		}

		@Override
		public List<List<String>> chunks(RecordedRequest request, long serial, boolean cutShort) {
			return this.pieces.stream().map(List::of).toList();
		}

		@Override
		public String frame(String chunk) {
			return chunk;
		}

	}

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

}
