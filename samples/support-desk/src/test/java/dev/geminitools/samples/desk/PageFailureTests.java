package dev.geminitools.samples.desk;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;

import dev.geminitools.test.Refusal;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.BDDMockito.then;
import static org.mockito.BDDMockito.willAnswer;
import static org.mockito.Mockito.never;

class PageFailureTests extends AbstractPageTests {

	@Test
	void blockedMessageDoesNotBlockTheNext() {
		this.gemini.respondWith((request) -> request.rawBody().contains("forbidden") ? Reply.blockedPrompt("SAFETY")
				: request.body().has("tools") ? Reply.text("Hello.") : Replies.ticket());
		browser.ask("Something forbidden");
		browser.waitForText("#log .failure", "Gemini would not answer that. Please try other words.");
		browser.ask("hello");
		browser.waitForText("[data-state=ready] :is(.text, #status)", "Hello.", "OPEN");
	}

	@Test
	void stopAfterARefundMarksTheTicketUntilItIsWrittenAgain() {
		askForARefund();
		this.gemini.enqueue(Reply.text("I have").thenSilence());
		browser.click("Approve");
		browser.waitForText(".text", "I have");
		browser.click("Stop");
		browser.waitForText("[data-state=ready] :is(.state, .note, #stale)", "done", "Stopped.", "Out of date");
		this.gemini.enqueue(Reply.text("It is paid."), Replies.ticket("RESOLVED"));
		browser.ask("Is it paid?");
		browser.waitForText("[data-state=ready] :is(#status, #stale)", "RESOLVED", "");
		assertThat(this.gemini.lastRequest().rawBody()).contains("89.00 for order 1042");
	}

	@Test
	void failureAfterARefundDoesNotAskToTryAgain() {
		askForARefund();
		this.gemini.enqueue(Reply.error(500, "Internal"));
		browser.click("Approve");
		for (int load = 0; load < 2; load++) {
			browser.waitForText("[data-state=ready] :is(.state, #log .failure, #stale)", "done",
					"The answer broke off. The refund's outcome is shown above, so you need not ask again.",
					"Out of date");
			browser.reload();
		}
	}

	@Test
	void failureOfTheTicketAloneSaysSo() {
		askForARefund();
		this.gemini.enqueue(Reply.text("Refunded."), Reply.error(500, "Internal"));
		browser.click("Approve");
		browser.waitForText("[data-state=ready] :is(.text, #log .failure, #stale)", "Refunded.",
				"The ticket could not be updated.", "Out of date");
	}

	@Test
	void stopJustBeforeARefundPaysNothing() throws InterruptedException {
		askForARefund();
		CountDownLatch aboutToPay = new CountDownLatch(1);
		CountDownLatch stopAccepted = new CountDownLatch(1);
		CountDownLatch toolEnded = new CountDownLatch(1);
		AtomicReference<Thread> tool = new AtomicReference<>();
		willAnswer((call) -> {
			tool.set(Thread.currentThread());
			aboutToPay.countDown();
			stopAccepted.await();
			try {
				return call.callRealMethod();
			}
			finally {
				toolEnded.countDown();
			}
		}).given(this.conversations).unlessStopped(any(), any());
		// The turn does not hear of the stop until the tool has had its chance.
		willAnswer((call) -> (toolEnded.getCount() > 0 && !Thread.currentThread().equals(tool.get())) ? true
				: call.callRealMethod())
			.given(this.conversations)
			.renew(any());
		willAnswer((call) -> {
			call.callRealMethod();
			stopAccepted.countDown();
			return null;
		}).given(this.conversations).requestStop(any());
		this.gemini.respondWith((request) -> Reply.silence());
		browser.click("Approve");
		assertThat(aboutToPay.await(1, TimeUnit.MINUTES)).isTrue();
		browser.click("Stop");
		browser.waitForText("[data-state=ready] .note", "Stopped.");
		then(this.shop).should(never()).refund(any(), any(), any(), any());
	}

	@Test
	void decisionThatFailsBeforeAnyToolCanBeMadeAgain() {
		askForARefund();
		this.gemini.enqueue(Reply.error(500, "Internal"), Reply.text("Refunded."), Replies.ticket("RESOLVED"),
				Reply.text("Bye."), Replies.ticket());
		browser.click("Deny");
		browser.waitFor("[data-state=waiting] .failure + .approval");
		browser.click("Approve");
		browser.waitForText("[data-state=ready] :is(.decided, .text)", "Approved", "Refunded.");
		browser.ask("Thanks");
		browser.waitForText("[data-state=ready] #status", "OPEN");
		browser.reload();
		browser.waitForText("[data-state=ready] :is(.decided, .text)", "Approved", "Refunded.", "Bye.");
		then(this.shop).should().refund(any(), any(), any(), any());
	}

	@Test
	void approvalThatIsGoneFreesTheConversation(@Autowired JdbcClient jdbc) {
		askForARefund();
		jdbc.sql("DELETE FROM gemini_approval").update();
		browser.click("Approve");
		browser.waitForText("[data-state=ready] :is(.decided, #problem)", "No longer waiting",
				"That has already been decided, or has expired.");
		this.gemini.enqueue(Reply.text("Hello."), Replies.ticket());
		browser.ask("Hello?");
		browser.waitForText("[data-state=ready] .text", "Hello.");
		then(this.shop).should(never()).refund(any(), any(), any(), any());
	}

	@Test
	void emptyRepliesAreToldInTheCustomersWords() {
		this.gemini.respondWith((request) -> Reply.empty());
		browser.ask("Hi");
		browser.waitForText("[data-state=ready] #log > *", "Hi", "Gemini gave no answer.",
				"The ticket could not be updated.");
	}

	@Test
	void emptyReplyAfterARefundStillResolvesTheTicket() {
		askForARefund();
		this.gemini.respondWith((request) -> request.body().has("tools") ? Reply.empty() : Replies.ticket("RESOLVED"));
		browser.click("Approve");
		browser.waitForText("[data-state=ready] :is(.state, #log .failure, #status)", "done", "Gemini gave no answer.",
				"RESOLVED");
	}

	@Test
	void correctionOfATicketStaysOutOfTheChat() {
		this.gemini.enqueue(Reply.text("Hello."), Reply.text("{\"subject\": \"\"}"), Replies.ticket());
		browser.ask("Hi");
		browser.waitForText("[data-state=ready] :is(#log > *, #subject)", "Hi", "Hello.", "Broken lamp");
	}

	static Stream<Arguments> failures() {
		return Stream.of(Arguments.of(List.of(Reply.rateLimited(Duration.ofSeconds(20))), "try again in a minute"),
				Arguments.of(List.of(Reply.dailyQuotaExceeded(Duration.ofHours(1))), "quota"),
				Arguments.of(List.of(Reply.refusal(Refusal.SPENDING_CAP)), "quota"),
				Arguments.of(List.of(Reply.text("Hel").thenDisconnect()), "cannot be reached"),
				Arguments.of(List.of(Reply.refusal(Refusal.INVALID_API_KEY)), "went wrong at the desk"),
				Arguments.of(Collections.nCopies(3, Replies.refund("0")), "no usable answer"));
	}

	@ParameterizedTest
	@MethodSource("failures")
	void failureIsToldInWordsAndTheConversationGoesOn(List<Reply> replies, String words) {
		replies.forEach(this.gemini::enqueue);
		browser.ask("Hi");
		assertThat(browser.waitFor("#log .failure").getText()).contains(words);
		this.gemini.enqueue(Reply.text("Hello."), Replies.ticket());
		browser.ask("Again");
		browser.waitForText("[data-state=ready] #status", "OPEN");
	}

	@Test
	void lostCookieKeepsTheTypedText() {
		this.gemini.enqueue(Reply.text("Hello."), Replies.ticket(), Reply.text("Welcome."), Replies.ticket());
		browser.ask("Hi");
		browser.waitForText("[data-state=ready] .text", "Hello.");
		browser.loseCookie();
		browser.ask("A long story");
		browser.waitForText("[data-state=ready] :is(#log > *, #problem, #status)",
				"That conversation is no longer available. Your next message starts a new one.", "");
		browser.click("Send");
		browser.waitForText("[data-state=ready] #log > *", "A long story", "Welcome.");
	}

}
