package dev.geminitools.samples.benchmarks;

import java.util.List;
import java.util.stream.Stream;

/**
 * The tools, messages and replies that every contender gets.
 */
final class Work {

	static final String MODEL = "gemini-3.8-flash";

	static final String QUESTION = "Which of my open orders can still be changed, and what would it cost to send them by express?";

	static final String ANSWER = "Two of them have not left the warehouse yet, so both can be changed. Express adds nine euros to each and arrives tomorrow.";

	static final String RESULT = "{\"orders\":[{\"id\":17,\"state\":\"open\"},{\"id\":23,\"state\":\"open\"}]}";

	static final String DESCRIPTION = "Searches the records of one system and returns the matching ones, newest first.";

	static final String SIGNATURE = "\"thoughtSignature\":\"" + "c2ln".repeat(50) + "\"";

	static final String TEXT_REPLY = reply("{\"text\":\"" + ANSWER + "\"," + SIGNATURE + "}", true);

	static final String CALL_REPLY = reply(
			"{\"functionCall\":{\"id\":\"c1\",\"name\":\"search_0\",\"args\":{\"query\":\"orders\",\"limit\":5,\"state\":\"open\",\"labels\":[\"a\",\"b\"],\"range\":{\"from\":\"2027-01-01\"}}},"
					+ SIGNATURE + "}",
			true);

	private Work() {
	}

	static String reply(String part, boolean last) {
		return "{\"candidates\":[{\"content\":{\"role\":\"model\",\"parts\":[" + part + "]},"
				+ (last ? "\"finishReason\":\"STOP\"," : "")
				+ "\"index\":0}],\"usageMetadata\":{\"promptTokenCount\":20,\"candidatesTokenCount\":9,\"totalTokenCount\":29},\"modelVersion\":\""
				+ MODEL + "\",\"responseId\":\"r1\"}";
	}

	// The tools and the messages of an amount such as 20x101.
	static List<Integer> sizeOf(String amount) {
		return Stream.of(amount.split("x", -1)).map(Integer::valueOf).toList();
	}

	static String toolName(int number) {
		return "search_" + number;
	}

	// About 1 KB with the name and description, in keywords that every contender can
	// send.
	static String schema(int number) {
		return """
				{"type":"object","properties":{\
				"query":{"type":"string","description":"Words to look for in the title and the body of the records of system %d"},\
				"limit":{"type":"integer","description":"The largest number of records to return in one page"},\
				"state":{"type":"string","description":"Only records in this state","enum":["open","closed","archived"]},\
				"labels":{"type":"array","description":"Only records that have all of these labels","items":{"type":"string"}},\
				"owner":{"type":"string","description":"The login of the person whom the records belong to"},\
				"drafts":{"type":"boolean","description":"Whether to include records that are not published yet"},\
				"range":{"type":"object","description":"The days on which the records were last changed","properties":{\
				"from":{"type":"string","description":"The first day, as year-month-day"},\
				"to":{"type":"string","description":"The last day, as year-month-day"}},"required":["from"]}},"required":["query"]}"""
			.formatted(number);
	}

}
