package dev.geminitools.samples.desk;

import java.math.BigDecimal;
import java.net.http.HttpClient;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockito.stubbing.Answer;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.client.RestClient;

import dev.geminitools.samples.desk.Visitor.Response;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.BDDMockito.then;
import static org.mockito.BDDMockito.willAnswer;
import static org.mockito.Mockito.never;

class DeskApiTests extends AbstractDeskTests {

	private Visitor visitor;

	@BeforeEach
	void arrive() {
		this.visitor = Visitor.arriveAt(this.port);
	}

	private String askForARefund() {
		this.gemini.enqueue(Replies.refund("89.00"), Replies.ticket());
		assertThat(this.visitor.ask("Refund it").kinds()).contains("ApprovalNeeded").doesNotContain("ToolStarted");
		return this.visitor.approval();
	}

	@Test
	void eventsArriveAsServerSentEventsAndAreStoredAlike() {
		this.gemini.enqueue(Reply.thought("Look.").andCall("deliveryPhoto", Replies.ORDER),
				Reply.text("It is crushed.").withSource("Rights", "https://example.com/rights"), Replies.ticket());
		Response response = this.visitor.ask("Where is {my} order?");
		assertThat(response.kinds()).as(response.body())
			.containsExactly("Asked", "Thought", "ToolStarted", "ToolFinished", "Picture", "Text", "Sources",
					"Finished", "PartialAnswer", "PartialAnswer", "PartialAnswer", "Answer", "Done");
		assertThat(response.first("Answer").at("/value/subject").asString()).isEqualTo("Broken lamp");
		assertThat(this.visitor.read().json().get("events")).containsExactlyElementsOf(response.events());
		String image = response.first("Picture").get("url").asString().replace("data:image/png;base64,", "");
		assertThat(this.gemini.requests().get(1).body().findPath("inlineData").path("data").asString())
			.isEqualTo(image);
		assertThat(this.gemini.lastRequest().body().has("tools")).isFalse();
		assertThat(this.gemini.lastRequest().rawBody()).contains("Where is {my} order?", "It is crushed.");
	}

	@Test
	void mvcControllerCanAlsoReturnTheStartersFluxAsItIs() {
		this.gemini.enqueue(Reply.thought("Greet.").andText("Hello"));
		ResponseEntity<String> response = RestClient.create("http://127.0.0.1:" + this.port)
			.get()
			.uri("/plain")
			.retrieve()
			.toEntity(String.class);
		assertThat(response.getHeaders().getContentType()).isEqualTo(MediaType.TEXT_EVENT_STREAM);
		assertThat(response.getBody()).contains("{\"kind\":\"Text\",\"text\":\"Hello\"}\n\n");
		assertThat(new Response(200, response.getBody()).kinds()).containsExactly("Thought", "Text", "Finished");
	}

	@Test
	void lookupsRunTogether() {
		CyclicBarrier both = new CyclicBarrier(2);
		Answer<Object> meet = (call) -> {
			both.await(1, TimeUnit.MINUTES);
			return call.callRealMethod();
		};
		willAnswer(meet).given(this.shop).order(any(), any());
		willAnswer(meet).given(this.shop).shipment(any(), any());
		this.gemini.enqueue(Replies.lookups(), Reply.text("Delivered."), Replies.ticket());
		this.visitor.ask("Where is it?");
		assertThat(this.gemini.requests().get(1)).toolsThatSucceeded().containsExactly("lookupOrder", "lookupShipment");
	}

	@Test
	void approvedRefundRunsOnceAndCannotBeDecidedAgain() {
		String approval = askForARefund();
		this.gemini.enqueue(Reply.text("Refunded."), Replies.ticket());
		assertThat(this.visitor.decide(approval, true).join().kinds()).startsWith("Decided", "ToolStarted",
				"ToolFinished", "Text");
		assertThat(this.gemini.requests().get(2)).toolsThatSucceeded().containsExactly("refund");
		for (boolean approved : List.of(true, false)) {
			Response again = this.visitor.decide(approval, approved).join();
			assertThat(again.status()).isEqualTo(409);
			assertThat(again.body()).contains("already been decided");
		}
		then(this.shop).should().refund(any(), eq("1042"), eq(new BigDecimal("89.00")), eq("Broken"));
	}

	@Test
	void deniedRefundDoesNotRunAndItsApprovalDoesNotFitTheNext() {
		String denied = askForARefund();
		this.gemini.enqueue(Reply.text("All right."), Replies.ticket());
		assertThat(this.visitor.decide(denied, false).join().kinds()).endsWith("Done").doesNotContain("ToolStarted");
		assertThat(this.gemini.requests().get(2).rawBody()).contains("Not run.");
		askForARefund();
		assertThat(this.visitor.decide(denied, true).join().status()).isEqualTo(409);
		then(this.shop).should(never()).refund(any(), any(), any(), any());
	}

	@Test
	void secondRefundOfAnOrderIsRefusedEvenIfApproved() {
		String first = askForARefund();
		this.gemini.enqueue(Reply.text("Refunded."), Replies.ticket());
		this.visitor.decide(first, true).join();
		String second = askForARefund();
		this.gemini.enqueue(Reply.text("No."), Replies.ticket());
		assertThat(this.visitor.decide(second, true).join().first("ToolFinished").get("error").asString())
			.contains("already been refunded");
	}

	@Test
	void anotherVisitorCanNeitherSeeNorApproveNorStop() {
		String approval = askForARefund();
		Visitor other = Visitor.arriveAt(this.port);
		assertThat(other.decide(approval, true).join().status()).isEqualTo(409);
		for (Visitor intruder : List.of(other.in(this.visitor.conversation()),
				new Visitor(HttpClient.newHttpClient(), this.port, this.visitor.conversation()))) {
			assertThat(List.of(intruder.decide(approval, true).join(), intruder.read(), intruder.ask("Hi"),
					intruder.stop()))
				.extracting(Response::status)
				.containsOnly(404);
		}
		assertThat(this.visitor.approval()).isEqualTo(approval);
		then(this.shop).should(never()).refund(any(), any(), any(), any());
	}

	@Test
	void waitingApprovalOutlastsAQuestionAndADecisionWithoutAnAnswer() {
		String approval = askForARefund();
		assertThat(this.visitor.ask("Hello?").body()).contains("Approve or deny first.");
		assertThat(this.visitor.post("/approvals/" + approval, Map.of()).join().status()).isEqualTo(400);
		assertThat(this.visitor.approval()).isEqualTo(approval);
	}

	@ParameterizedTest
	@ValueSource(strings = { "-5", "0", "500.01", "1.234" })
	void invalidRefundIsCorrectedBeforeAnyoneIsAsked(String euros) {
		this.gemini.enqueue(Replies.refund(euros), Replies.refund("20"), Replies.ticket());
		Response response = this.visitor.ask("Refund it");
		assertThat(response.first("Correction").has("reason")).isFalse();
		assertThat(this.gemini.requests().get(1).body().findPath("functionResponse").toString()).contains("euros");
		assertThat(response.first("ApprovalNeeded").at("/calls/0/arguments/euros").asInt()).isEqualTo(20);
	}

	@Test
	void stopInterruptsAToolAndTheConversationGoesOn() throws InterruptedException {
		CountDownLatch started = new CountDownLatch(1);
		CountDownLatch ended = new CountDownLatch(1);
		willAnswer((call) -> {
			try {
				started.countDown();
				new CountDownLatch(1).await();
				return null;
			}
			finally {
				ended.countDown();
			}
		}).given(this.shop).order(any(), any());
		this.gemini.enqueue(Reply.call("lookupOrder", Replies.ORDER));
		CompletableFuture<Response> turn = this.visitor.startAsking("Where is it?");
		assertThat(started.await(1, TimeUnit.MINUTES)).isTrue();
		assertThat(this.visitor.ask("And?").body()).contains("still answering");
		this.visitor.stop();
		assertThat(turn.join().kinds()).containsExactly("Asked", "ToolStarted", "Stopped");
		assertThat(ended.await(1, TimeUnit.MINUTES)).isTrue();
		this.gemini.enqueue(Reply.text("Hello."), Replies.ticket());
		assertThat(this.visitor.ask("Never mind").kinds()).endsWith("Done");
	}

	@Test
	void blockedResultOfAToolIsNotSentAgain() {
		this.gemini.enqueue(Reply.call("lookupShipment", Replies.ORDER), Reply.blockedPrompt("SAFETY"),
				Reply.text("Hello."), Replies.ticket());
		assertThat(this.visitor.ask("Where is it?").kinds()).endsWith("Failed");
		assertThat(this.visitor.ask("Hello").kinds()).endsWith("Done");
		assertThat(this.gemini.requests().get(1).rawBody()).contains("Front door");
		assertThat(this.gemini.requests().get(2).rawBody()).contains("Where is it?").doesNotContain("Front door");
	}

	// A pooled thread keeps the class loader of the Tomcat that made it, and that
	// Tomcat may have stopped since.
	@Test
	void photoIsFoundWhateverTheThreadsClassLoader() {
		willAnswer((call) -> {
			ClassLoader own = Thread.currentThread().getContextClassLoader();
			Thread.currentThread().setContextClassLoader(ClassLoader.getPlatformClassLoader());
			try {
				return call.callRealMethod();
			}
			finally {
				Thread.currentThread().setContextClassLoader(own);
			}
		}).given(this.shop).deliveryPhoto(any(), any());
		this.gemini.enqueue(Reply.call("deliveryPhoto", Replies.ORDER), Reply.text("Crushed."), Replies.ticket());
		assertThat(this.visitor.ask("Show me").kinds()).contains("Picture");
	}

	@Test
	void unusableQuestionsAreRefused() {
		assertThat(Stream.of(" ", "x".repeat(2001), "a\0b").map(this.visitor::ask)).extracting(Response::status)
			.containsOnly(400);
		assertThat(this.visitor.storedKinds()).isEmpty();
	}

}
