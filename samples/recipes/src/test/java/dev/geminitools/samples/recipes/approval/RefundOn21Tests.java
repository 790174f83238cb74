package dev.geminitools.samples.recipes.approval;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Import;
import tools.jackson.databind.JsonNode;

import dev.geminitools.samples.recipes.AbstractRecipeTests;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

@Import({ RefundController.class, RefundTools.class })
class RefundOn21Tests extends AbstractRecipeTests {

	private String approvalId;

	private String callId;

	@BeforeEach
	void askForARefund() {
		this.jdbc.sql("delete from refund").update();
		this.gemini.enqueue(Reply.call("refund", "{\"order\":7,\"amount\":19.90}"));
		List<JsonNode> events = events("ada", "/refunds", Map.of("text", "Refund order 7"));
		assertThat(kinds(events)).containsExactly("ApprovalNeeded", "Finished");
		assertThat(events.get(0).at("/calls/0/arguments/order").asInt()).isEqualTo(7);
		assertThat(refunds()).isEmpty();
		this.approvalId = events.get(0).get("approvalId").asString();
		this.callId = events.get(0).at("/calls/0/id").asString();
	}

	@Test
	void onlyTheUserWhoAskedCanAllowItAndOnlyOnce() {
		this.gemini.enqueue(Reply.text("Refunded."));
		assertThat(decide("bob", this.callId).get(0).get("reason").asString()).isEqualTo("APPROVAL_GONE");
		assertThat(refunds()).isEmpty();
		assertThat(kinds(decide("ada", this.callId))).containsExactly("ToolStarted", "ToolFinished", "Text",
				"Finished");
		assertThat(decide("ada", this.callId).get(0).get("reason").asString()).isEqualTo("APPROVAL_GONE");
		assertThat(refunds()).containsExactly(new BigDecimal("19.90"));
	}

	@Test
	void callThatIsNotAllowedIsDenied() {
		this.gemini.enqueue(Reply.text("Not refunded."));
		assertThat(kinds(decide("ada"))).containsExactly("Text", "Finished");
		assertThat(toolResults().get(0).get("error").asString()).contains("did not allow");
		assertThat(refunds()).isEmpty();
	}

	@Test
	void failureAfterTheRefundSaysThatItRan() {
		this.gemini.enqueue(Reply.error(403, "No"));
		assertThat(decide("ada", this.callId).get(2).get("toolsRan").asBoolean()).isTrue();
		assertThat(refunds()).hasSize(1);
	}

	@Test
	void incompleteDecisionIsABadRequest() {
		assertThat(List.of(Map.of("approvalId", this.approvalId), Map.of("allow", List.of(this.callId))))
			.map((decision) -> post("ada", "/refunds/decisions", decision).getStatusCode().value())
			.containsOnly(400);
		assertThat(refunds()).isEmpty();
	}

	private List<JsonNode> decide(String user, String... allow) {
		return events(user, "/refunds/decisions", Map.of("approvalId", this.approvalId, "allow", allow));
	}

	private List<BigDecimal> refunds() {
		return this.jdbc.sql("select amount from refund").query(BigDecimal.class).list();
	}

}
