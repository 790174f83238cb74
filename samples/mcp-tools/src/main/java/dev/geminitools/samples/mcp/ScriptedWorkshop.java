package dev.geminitools.samples.mcp;

import dev.geminitools.test.RecordedRequest;
import dev.geminitools.test.Reply;

/**
 * The model's side of the conversation. Like Gemini, it knows tools only by the names in
 * the request.
 */
final class ScriptedWorkshop {

	private ScriptedWorkshop() {
	}

	static Reply reply(RecordedRequest request) {
		boolean cutting = request.rawBody().contains("Cut the sheet");
		int round = request.body().get("contents").size() / 2;
		if (cutting) {
			return (round != 0) ? Reply.text("The sheet is cut.") : Reply.call(nameOf(request, "Cuts"), "{}");
		}
		return switch (round) {
			case 0 -> Reply.call(nameOf(request, "Prints"), "{\"width\": 40, \"height\": 900}");
			case 1 -> Reply.call(nameOf(request, "Prints"), "{\"width\": \"40\", \"height\": 90}")
				.andCall(nameOf(request, "Counts"), "{}")
				.andCall(nameOf(request, "Makes"), "{}");
			default -> Reply.text("The plate is printed and the laser unlocked. The stock could not be counted.");
		};
	}

	private static String nameOf(RecordedRequest request, String description) {
		return request.body()
			.at("/tools/0/functionDeclarations")
			.valueStream()
			.filter((tool) -> tool.get("description").asString().startsWith(description))
			.map((tool) -> tool.get("name").asString())
			.findFirst()
			.orElseThrow(() -> new IllegalStateException("The request offers no tool that " + description));
	}

}
