package dev.geminitools.samples.desk;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.test.Gate;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.BDDMockito.then;
import static org.mockito.BDDMockito.willAnswer;
import static org.mockito.Mockito.never;

class PageTests extends AbstractPageTests {

	private static final String MARKUP = "<img src=x onerror=\"document.title='x'\"><script>document.title='x'</script> &amp;";

	@Test
	void toolsTextAndTicketShowWhileTheyAreUnderWay() {
		CountDownLatch shipment = new CountDownLatch(1);
		willAnswer((call) -> {
			shipment.await();
			return call.callRealMethod();
		}).given(this.shop).shipment(any(), any());
		Gate text = new Gate();
		Gate ticket = new Gate();
		this.gemini.enqueue(Replies.lookups(), Reply.stream("It", " came.").withGate(text),
				Replies.ticket().withGate(ticket));
		browser.ask("Where is it?");
		browser.waitForText(".thought", "Both at once.");
		browser.waitForText(".tool.done b", "lookupOrder");
		browser.waitForText(".tool.running b", "lookupShipment");
		shipment.countDown();
		browser.waitForText(".text", "It");
		text.open();
		browser.waitForText("[aria-busy=true] #subject", "Broken");
		ticket.open();
		browser.waitForText("#status, [aria-busy=false] dd", "OPEN", "Broken lamp", "1042", "It broke.", "Call back");
		browser.waitForText(".text", "It came.");
	}

	@Test
	void reloadInTheMiddleOfAnAnswerShowsAllOfIt() {
		Gate gate = new Gate();
		this.gemini.enqueue(Reply.stream("One", " two", " three").withGate(gate), Replies.ticket());
		browser.ask("Count");
		browser.waitForText(".text", "One");
		browser.reload();
		browser.waitFor("[data-state=running]");
		gate.open();
		browser.waitFor("[data-state=ready]");
		browser.waitForText("#log > *, #subject", "Count", "One two three", "Broken lamp");
	}

	@Test
	void approvalOutlastsAReloadAndADoubleClickRefundsOnce() {
		this.gemini.enqueue(Replies.refund("89.00"), Replies.ticket(), Reply.text("Refunded."), Replies.ticket());
		browser.ask("Refund it");
		browser.waitFor("[data-state=waiting]");
		browser.reload();
		browser.waitForText(".approval p", "refund order: 1042, amount: €89.00, reason: Broken");
		browser.driver()
			.executeScript("arguments[0].click(); arguments[0].click()",
					browser.waitFor("[data-state=waiting] [value=approve]"));
		browser.waitFor("[data-state=ready]");
		browser.waitForText(".decided, .tool.done b, .text", "Approved", "refund", "Refunded.");
		assertThat(browser.waitFor(".tool").getDomProperty("textContent")).contains("amount: €89.00",
				"Refunded €89.00");
		then(this.shop).should().refund(any(), any(), any(), any());
	}

	@Test
	void denyRefundsNothing() {
		this.gemini.enqueue(Replies.refund("89.00"), Replies.ticket(), Reply.text("All right."), Replies.ticket());
		browser.ask("Refund it");
		browser.click("Deny");
		browser.waitFor("[data-state=ready]");
		browser.waitForText(".decided, .tool, .text", "Denied", "All right.");
		then(this.shop).should(never()).refund(any(), any(), any(), any());
	}

	@Test
	void stopClosesTheConnectionToGeminiAndDropsTheUncheckedTicket() {
		this.gemini.enqueue(Reply.text("Well"), Reply.text("{\"subject\": \"Half").thenSilence());
		browser.ask("Hi");
		browser.waitForText("#subject", "Half");
		browser.click("Stop");
		browser.waitFor("[data-state=ready]");
		browser.waitForText("#log > *, #subject", "Hi", "Well", "Stopped.", "");
		browser.waitForFocus("#question");
		patiently().until(() -> this.gemini.activeExchanges() == 0);
	}

	@Test
	void failureIsShownInWordsAlsoAfterAReload() {
		this.gemini.enqueue(Reply.error(503, "Overloaded"));
		browser.ask("Hi");
		browser.waitForText("#log .failure", "Gemini is busy or cannot be reached. Please try again in a minute.");
		browser.reload();
		browser.waitForText("#log > *", "Hi", "Gemini is busy or cannot be reached. Please try again in a minute.");
	}

	@Test
	void turnThatWasNeverFinishedIsShownAsInterrupted(@Autowired JdbcClient jdbc) {
		this.gemini.enqueue(Reply.text("Hello."), Replies.ticket());
		browser.ask("Hello");
		browser.waitForText("[data-state=ready] .text", "Hello.");
		jdbc.sql("INSERT INTO desk_event (conversation, event) VALUES (?, ?)")
			.params(browser.driver().executeScript("return localStorage.conversation"),
					"{\"kind\": \"Asked\", \"text\": \"Hi\"}")
			.update();
		browser.reload();
		browser.waitForText("[data-state=ready] #log > *", "Hello", "Hello.", "Hi",
				"The desk was interrupted before it had finished.");
	}

	@Test
	void doubleClickOnSendAsksOnceAndStopsNothing() {
		Gate gate = new Gate();
		this.gemini.enqueue(Reply.stream("One", " two").withGate(gate), Replies.ticket());
		browser.waitFor("#question").sendKeys("Count");
		new Actions(browser.driver()).doubleClick(browser.waitFor("#send")).perform();
		browser.waitForText("[data-state=running] .text", "One");
		// However slow the second click is, it finds Send.
		new Actions(browser.driver()).click().perform();
		assertThat(browser.all("button:hover")).map(WebElement::getText).containsExactly("Send");
		gate.open();
		browser.waitForText("[data-state=ready] #log > *", "Count", "One two");
	}

	@Test
	void earlierConversationComesBackWithItsTicketAndApproval() {
		askForARefund();
		browser.click("New conversation");
		browser.waitFor("[data-state=ready] #log:empty");
		this.gemini.enqueue(Reply.text("Hello."), Replies.ticket(), Reply.text("Refunded."),
				Replies.ticket("RESOLVED"));
		browser.ask("Hi");
		browser.waitForText("option", "Hi", "Approval waits: Refund it");
		browser.all("option").get(1).click();
		browser.waitForText("[data-state=waiting] :is(.asked, #status)", "Refund it", "WAITING");
		browser.click("Approve");
		browser.waitForText("[data-state=ready] #status", "RESOLVED");
		browser.waitForFocus("#question");
	}

	@Test
	void enterWhileAnApprovalWaitsGivesAHintAndKeepsTheText() {
		askForARefund();
		browser.waitFor("#question").sendKeys("Hello?", Keys.ENTER);
		browser.waitForText("#problem", "Approve or deny first.");
		this.gemini.enqueue(Reply.text("All right."), Replies.ticket());
		browser.click("Deny");
		browser.waitFor("[data-state=ready] #problem[hidden]");
		assertThat(browser.waitFor("#question").getDomProperty("value")).isEqualTo("Hello?");
	}

	@Test
	void slowGeminiShowsASignOfWork() {
		this.gemini.enqueue(Reply.silence());
		browser.ask("Hi");
		patiently().until(() -> this.gemini.activeExchanges() == 1);
		browser.waitForText("#log > *", "Hi");
		assertThat(browser.isInView("#working")).isTrue();
		browser.click("Stop");
		browser.waitFor("[data-state=ready] #working[hidden]");
	}

	@Test
	void retryShowsASignOfWork() {
		Gate gate = new Gate();
		this.gemini.enqueue(Reply.error(503, "Overloaded"), Reply.stream("Hel", "lo.").withGate(gate),
				Replies.ticket());
		try (Instance retrying = Instance.start("jdbc:h2:mem:retrying", this.gemini)) {
			browser.arriveAt(retrying.port());
			browser.ask("Hi");
			patiently().until(() -> !this.gemini.requests().isEmpty());
			assertThat(browser.isInView("#working")).isTrue();
			gate.open();
			browser.waitForText("[data-state=ready] :is(#working, #log > *)", "", "Hi", "Hello.");
		}
	}

	@Test
	void twoCallsWithOneIdBothEndWhileTheAnswerGoesOn() {
		CyclicBarrier both = new CyclicBarrier(2);
		willAnswer((call) -> {
			both.await();
			return call.callRealMethod();
		}).given(this.shop).order(any(), any());
		String call = "{\"functionCall\": {\"id\": \"same\", \"name\": \"lookupOrder\", \"args\": %s}}"
			.formatted(Replies.ORDER);
		Gate gate = new Gate();
		this.gemini.enqueue(Reply.parts(call, call), Reply.stream("It", " came.").withGate(gate), Replies.ticket());
		browser.ask("Where is it?");
		browser.waitForText(".tool .state, .text", "done", "done", "It");
		gate.open();
		browser.waitFor("[data-state=ready]");
	}

	@ParameterizedTest
	@CsvSource({ "390, 720", "667, 375" })
	void phoneShowsTheStatusTheChatAndWhatIsNew(int width, int height) throws IOException {
		browser.resize(width, height);
		Gate gate = new Gate();
		this.gemini.enqueue(Replies.lookups(), Reply.text("It came on Tuesday.\n".repeat(40)), Replies.ticket(),
				Reply.stream("One", " moment.")
					.andCall("refund", "{\"order\": \"1042\", \"euros\": 89, \"reason\": \"Broken\"}")
					.withGate(gate),
				Replies.ticket("WAITING"));
		browser.ask("Where is it?");
		browser.waitForText("[data-state=ready] #status", "OPEN");
		scrollUp();
		assertFitsAPhone(height);
		browser.photograph("phone-" + width + "-start");
		browser.ask("Refund it");
		patiently().until(() -> browser.isInView(".text + .asked"));
		scrollUp();
		gate.open();
		browser.waitForText("[data-state=waiting] #status", "WAITING");
		assertThat(browser.isInView("[value=approve]")).isTrue();
		assertFitsAPhone(height);
		browser.photograph("phone-" + width);
	}

	private static void scrollUp() {
		browser.driver().executeScript("arguments[0].scrollIntoView()", browser.waitFor(".asked"));
		assertThat(browser.isInView(".asked")).isTrue();
	}

	private static void assertFitsAPhone(int height) {
		browser.waitFor("select:not([hidden])");
		assertThat(List.of("#status", "#question", "#send", "#new", "select")).allMatch(browser::isInView);
		assertThat(browser.waitFor("#scroller").getSize().getHeight()).isGreaterThan(height * 6 / 10);
		assertThat(browser.all("button, select, input, summary")).filteredOn(WebElement::isDisplayed)
			.map(WebElement::getSize)
			.allMatch((size) -> size.getHeight() >= 44 && size.getWidth() >= 44);
	}

	@Test
	void markupStaysTextWhoeverWritesIt() {
		JsonMapper json = JsonMapper.shared();
		this.gemini.enqueue(
				Reply.thought(MARKUP).andCall("lookupOrder", json.writeValueAsString(Map.of("order", MARKUP))),
				Reply.text(MARKUP)
					.andCall("refund", json.writeValueAsString(Map.of("order", "1042", "euros", 1, "reason", MARKUP)))
					.withGrounding(json.writeValueAsString(Map.of("searchEntryPoint",
							Map.of("renderedContent", "<p>chips</p><script>document.body.append('ran')</script>"))))
					.withSource(MARKUP, "javascript:document.title='x'")
					.withSource("Data", "data:text/html,hi")
					.withSource("Page", "https://example.com/\"><b>"),
				Reply.text(json
					.writeValueAsString(new Ticket("<b>s</b>", MARKUP, Ticket.Status.OPEN, MARKUP, List.of(MARKUP)))));
		browser.ask(MARKUP);
		for (int load = 0; load < 2; load++) {
			browser.waitFor("[data-state=waiting]");
			for (String place : List.of(".asked", ".thought", ".arguments", ".tool pre", ".text", ".approval p",
					".sources span", "#order", "#summary", "#nextSteps li")) {
				assertThat(browser.waitFor(place).getText()).as(place).contains(MARKUP);
			}
			assertThat(browser.all("body img, body script, #ticket b, .sources b")).isEmpty();
			browser.waitForText("a", "Page");
			browser.driver().switchTo().frame(browser.waitFor("iframe[sandbox]:not([sandbox*=scripts])"));
			browser.waitForText("body", "chips");
			browser.reload();
		}
	}

	@Test
	void scriptedDeskGoesFromAQuestionToARefundAndSaysWhenItIsGone() throws IOException {
		try (Instance desk = Instance.scripted()) {
			browser.arriveAt(desk.port());
			browser.click("Where is order 1042?");
			browser.waitForText("#subject", "Where is the lamp?");
			assertThat(browser.waitFor(".picture").getDomProperty("naturalWidth")).isEqualTo("400");
			browser.click("What are my rights?");
			browser.waitForText(".sources a", "Guarantees and returns");
			browser.click("The lamp is broken. Please refund it.");
			browser.waitForText("[data-state=waiting] #status", "WAITING");
			browser.waitForText("option", "Approval waits: Where is order 1042?");
			browser.resize(1040, 820);
			browser.photograph("support-desk");
			browser.click("Approve");
			browser.waitForText("[data-state=ready] #status", "RESOLVED");
			browser.click("New conversation");
			browser.waitFor("[data-state=ready] #log:empty");
			browser.waitForText("option", "Earlier conversations", "Where is order 1042?");
		}
		browser.ask("Anyone there?");
		browser.waitForText("#problem", "The desk cannot be reached.");
		assertThat(browser.waitFor("#question").getDomProperty("value")).isEqualTo("Anyone there?");
	}

}
