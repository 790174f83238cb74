package dev.geminitools.samples.desk;

import java.math.BigDecimal;
import java.net.http.HttpClient;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.ModelFeedbackException;
import dev.geminitools.samples.desk.Conversations.Turn;
import dev.geminitools.samples.desk.Visitor.Response;
import dev.geminitools.test.MockGeminiExtension;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * Two instances that share only a database.
 */
@ExtendWith(MockGeminiExtension.class)
@TestInstance(Lifecycle.PER_CLASS)
abstract class AbstractSharedDatabaseTests {

	private MockGeminiServer gemini;

	private Instance first;

	private Instance second;

	private Visitor visitor;

	abstract String database();

	@BeforeAll
	void start(MockGeminiServer gemini) {
		this.gemini = gemini;
		this.first = Instance.start(database(), gemini);
		this.second = Instance.start(database(), gemini);
	}

	@AfterAll
	void stop() {
		this.first.close();
		this.second.close();
	}

	@BeforeEach
	void arrive() {
		this.visitor = Visitor.arriveAt(this.first.port());
	}

	@AfterEach
	void scriptWasFollowed() {
		this.gemini.verify();
	}

	@Test
	void approvalAskedOnOneInstanceRunsOnceWhenGivenOnBothAtOnce() {
		this.gemini.enqueue(Replies.refund("89.00"), Replies.ticket(), Reply.text("Refunded."), Replies.ticket());
		this.visitor.ask("Refund it");
		String approval = this.visitor.approval();
		List<CompletableFuture<Response>> clicks = IntStream.range(0, 12)
			.mapToObj((click) -> this.visitor.at((click % 2 == 0) ? this.second.port() : this.first.port()))
			.map((tab) -> tab.decide(approval, true))
			.toList();
		assertThat(clicks.stream().map((click) -> click.join().status())).containsOnly(200, 409).containsOnlyOnce(200);
		assertThat(this.visitor.storedKinds()).containsOnlyOnce("ToolStarted").endsWith("Done");
		assertThat(refunds()).containsExactly(new BigDecimal("89.00"));
	}

	@Test
	void restartLosesNothing() {
		this.gemini.enqueue(Reply.call("lookupOrder", "{\"order\": \"7\"}").andCall("deliveryPhoto", Replies.ORDER),
				Replies.refund("89.00"), Replies.ticket());
		this.visitor.ask("Refund the lamp \uD83D\uDCA1");
		JsonNode page = this.visitor.read().json();
		JsonNode history = this.gemini.requests().get(1).body().get("contents");

		stop();
		start(this.gemini);

		this.visitor = this.visitor.at(this.second.port());
		assertThat(this.visitor.read().json()).isEqualTo(page);
		this.gemini.enqueue(Reply.text("Refunded."), Replies.ticket());
		assertThat(this.visitor.decide(this.visitor.approval(), true).join().kinds()).endsWith("Done");
		assertThat(refunds()).hasSize(1);
		assertThat(this.visitor.decide(page.get("approval").asString(), true).join().status()).isEqualTo(409);
		JsonNode resumed = this.gemini.requests().get(3).body().get("contents");
		assertThat(resumed).hasSize(5).startsWith(history.valueStream().toArray(JsonNode[]::new));
		assertThat(resumed.toString()).contains("inlineData", "\"error\"", "\uD83D\uDCA1");
		// Placeholders would all be the same.
		assertThat(resumed.findValues("thoughtSignature")).hasSize(2).doesNotHaveDuplicates();
	}

	@Test
	void turnOnOneInstanceIsFollowedAndStoppedOnTheOther() {
		this.gemini.enqueue(Reply.text("Well").thenSilence());
		CompletableFuture<Response> turn = this.visitor.startAsking("Hi");
		Visitor elsewhere = this.visitor.at(this.second.port());
		AbstractDeskTests.patiently().until(() -> elsewhere.storedKinds().contains("Text"));
		assertThat(elsewhere.ask("Hello?").status()).isEqualTo(409);
		elsewhere.stop();
		assertThat(turn.join().kinds()).containsExactly("Asked", "Text", "Stopped");
		AbstractDeskTests.patiently().until(() -> this.gemini.activeExchanges() == 0);
	}

	@Test
	void turnOfAnInstanceThatDiedHoldsItsConversationUntilTheLeaseEnds() {
		String lease = "UPDATE desk_conversation SET turn = id, lease_until = CURRENT_TIMESTAMP %s WHERE id = ?";
		jdbc().sql(lease.formatted("+ INTERVAL '1' HOUR")).param(conversation()).update();
		assertThat(this.visitor.ask("Hi").status()).isEqualTo(409);
		jdbc().sql(lease.formatted("- INTERVAL '1' SECOND")).param(conversation()).update();
		this.gemini.enqueue(Reply.text("Hello."), Replies.ticket());
		assertThat(this.visitor.ask("Hi").kinds()).endsWith("Done");
	}

	@Test
	void conversationGoesOnWithoutABlockedQuestion() {
		this.gemini.enqueue(Reply.call("deliveryPhoto", Replies.ORDER), Reply.text("Crushed."), Replies.ticket(),
				Reply.blockedPrompt("SAFETY"), Reply.text("Hello."), Replies.ticket());
		this.visitor.ask("Show me");
		this.visitor.ask("Something forbidden");
		assertThat(this.visitor.ask("Hello").kinds()).endsWith("Done");
		assertThat(this.gemini.requests().get(4).rawBody()).contains("Show me", "inlineData", "Crushed.")
			.doesNotContain("forbidden");
	}

	@Test
	void refundDoesNotBeginOnceAnotherInstanceHasAcceptedAStop() {
		Conversations conversations = this.first.context().getBean(Conversations.class);
		Turn turn = begin(conversations);
		this.visitor.at(this.second.port()).stop();
		ToolContext context = new ToolContext(Map.of(DeskTools.TURN, turn));
		assertThatExceptionOfType(ModelFeedbackException.class).isThrownBy(
				() -> this.first.context().getBean(DeskTools.class).refund("1042", BigDecimal.TEN, "Broken", context));
		assertThat(refunds()).isEmpty();
	}

	@Test
	void noStopCanBeAcceptedWhileARefundIsUnderWay() {
		Conversations conversations = this.first.context().getBean(Conversations.class);
		JdbcClient elsewhere = this.second.context().getBean(JdbcClient.class);
		assertThat(conversations.unlessStopped(begin(conversations),
				() -> assertThatExceptionOfType(DataAccessException.class)
					.isThrownBy(() -> elsewhere.sql("SELECT id FROM desk_conversation WHERE id = ? FOR UPDATE NOWAIT")
						.param(conversation())
						.query(UUID.class)
						.single())
					.withMessageContaining("lock")))
			.isTrue();
	}

	@Test
	void visitorWithoutACookieHasNoConversations() {
		Visitor stranger = new Visitor(HttpClient.newHttpClient(), this.first.port(), "");
		assertThat(stranger.read().body()).isEqualTo("[]");
		assertThat(stranger.in(this.visitor.conversation()).read().status()).isEqualTo(404);
		assertThat(this.visitor.in("").read().json().findValuesAsString("id"))
			.containsExactly(conversation().toString());
	}

	private Turn begin(Conversations conversations) {
		UUID owner = jdbc().sql("SELECT visitor FROM desk_conversation WHERE id = ?")
			.param(conversation())
			.query(UUID.class)
			.single();
		return conversations.begin(conversations.get(conversation(), owner));
	}

	private List<BigDecimal> refunds() {
		return jdbc().sql("SELECT euros FROM shop_refund JOIN desk_conversation ON customer = visitor WHERE id = ?")
			.param(conversation())
			.query(BigDecimal.class)
			.list();
	}

	private UUID conversation() {
		return UUID.fromString(this.visitor.conversation().substring(1));
	}

	private JdbcClient jdbc() {
		return this.first.context().getBean(JdbcClient.class);
	}

}
