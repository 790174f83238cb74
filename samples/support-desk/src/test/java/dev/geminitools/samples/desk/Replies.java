package dev.geminitools.samples.desk;

import dev.geminitools.test.Reply;

final class Replies {

	static final String ORDER = "{\"order\": \"1042\"}";

	private Replies() {
	}

	static Reply lookups() {
		return Reply.thought("Both at once.").andCall("lookupOrder", ORDER).andCall("lookupShipment", ORDER);
	}

	static Reply refund(String euros) {
		return Reply.call("refund", "{\"order\": \"1042\", \"euros\": %s, \"reason\": \"Broken\"}".formatted(euros));
	}

	static Reply ticket() {
		return ticket("OPEN");
	}

	static Reply ticket(String status) {
		return Reply.stream("{\"subject\": \"Broken",
				" lamp\", \"order\": \"1042\", \"status\": \"%s\", ".formatted(status),
				"\"summary\": \"It broke.\", \"nextSteps\": [\"Call back\"]}");
	}

}
