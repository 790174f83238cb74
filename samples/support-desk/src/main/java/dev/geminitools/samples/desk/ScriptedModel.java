package dev.geminitools.samples.desk;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;

import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.env.MapPropertySource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.RecordedRequest;
import dev.geminitools.test.Reply;

/**
 * The model's side, for a run without a key. It goes by each request alone, so it serves
 * any number of visitors and instances.
 */
final class ScriptedModel implements ApplicationContextInitializer<GenericApplicationContext> {

	@Override
	public void initialize(GenericApplicationContext context) {
		MockGeminiServer gemini = MockGeminiServer.start();
		gemini.stopRecording();
		gemini.respondWith((request) -> replyTo(request).withChunkDelay(Duration.ofMillis(45)));
		context.registerBean(MockGeminiServer.class, () -> gemini);
		context.getEnvironment()
			.getPropertySources()
			.addFirst(new MapPropertySource("scripted",
					Map.of("gemini-tools.base-url", gemini.baseUrl(), "spring.ai.google.genai.api-key", "scripted")));
	}

	private static Reply replyTo(RecordedRequest request) {
		JsonNode contents = request.body().path("contents");
		JsonNode parts = contents.path(contents.size() - 1).path("parts");
		JsonNode last = parts.path(parts.size() - 1);
		if (!request.body().has("tools")) {
			return wordByWord(JsonMapper.shared().writeValueAsString(ticketFor(last.path("text").asString(""))));
		}
		return last.has("functionResponse") ? afterTool(last.path("functionResponse"))
				: afterQuestion(last.path("text").asString("").toLowerCase(Locale.ROOT));
	}

	private static Reply afterQuestion(String question) {
		if (question.contains("refund")) {
			return Reply.thought("The lamp cost €89.00. A refund needs approval.").andCall("refund", """
					{"order": "1042", "euros": 89.00, "reason": "The lamp arrived broken"}""");
		}
		if (question.contains("right")) {
			return wordByWord("In the EU, a seller must repair, replace or refund faulty goods for two years.")
				.withSearch("EU rights faulty goods")
				.withSource("Guarantees and returns", "https://example.com/guarantees");
		}
		if (question.contains("order")) {
			return Reply.thought("The order and its shipment can be looked up together.")
				.andCall("lookupOrder", "{\"order\": \"1042\"}")
				.andCall("lookupShipment", "{\"order\": \"1042\"}");
		}
		return wordByWord("Without a key I follow a script. Ask about order 1042, your rights or a refund.");
	}

	private static Reply afterTool(JsonNode result) {
		String error = result.at("/response/error").asString("");
		if (!error.isEmpty()) {
			return wordByWord(
					error.startsWith("Not run.") ? "All right, nothing was refunded." : "That did not work: " + error);
		}
		return switch (result.path("name").asString()) {
			case "lookupShipment" -> Reply.call("deliveryPhoto", "{\"order\": \"1042\"}");
			case "deliveryPhoto" ->
				wordByWord("Your lamp was left at the front door on Tuesday. In the photo, the box looks crushed.");
			default -> wordByWord("I have refunded €89.00. It will reach your card within three days.");
		};
	}

	private static Ticket ticketFor(String transcript) {
		if (transcript.contains("Refunded €89")) {
			return new Ticket("Broken lamp, refunded", "1042", Ticket.Status.RESOLVED,
					"The lamp arrived broken, and €89.00 was refunded.", List.of("Claim from the courier"));
		}
		if (transcript.contains("calls refund")) {
			boolean waits = transcript.lastIndexOf("calls refund") > transcript.lastIndexOf("refund gave");
			return new Ticket("Lamp arrived broken", "1042", waits ? Ticket.Status.WAITING : Ticket.Status.OPEN,
					"The customer reports that the lamp arrived broken, and asked for the full €89.00 back.",
					List.of("Settle the refund", "Claim from the courier"));
		}
		if (transcript.contains("calls lookupOrder")) {
			return new Ticket("Where is the lamp?", "1042", Ticket.Status.OPEN,
					"The lamp was delivered on Tuesday. The courier's photo shows a crushed box.",
					List.of("Ask whether the lamp is intact"));
		}
		return new Ticket("General question", null, Ticket.Status.OPEN, "The customer has not named an order yet.",
				List.of("Ask for the order number"));
	}

	private static Reply wordByWord(String text) {
		return Reply.stream(text.split("(?<= )"));
	}

}
