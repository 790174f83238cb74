package dev.geminitools.samples.desk;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.openqa.selenium.OutputType;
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

@EnabledIf(value = "dev.geminitools.samples.desk.Browser#isExpected",
		disabledReason = "chromium and chromedriver are not on the PATH")
class PageTests extends AbstractDeskTests {

	private static final String MARKUP = "<img src=x onerror=\"document.title='x'\"><script>document.title='x'</script> &amp;";

	private static Browser browser;

	@BeforeAll
	static void startBrowser() throws IOException {
		browser = Browser.start();
	}

	@AfterAll
	static void closeBrowser() {
		browser.close();
	}

	@BeforeEach
	void arrive() {
		browser.arriveAt(this.port);
	}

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
		browser.waitForText("[aria-busy=false] dd", "Broken lamp", "1042", "OPEN", "It broke.", "Call back");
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
		browser.waitForText(".approval p", "refund order: 1042, euros: 89, reason: Broken");
		browser.driver()
			.executeScript("arguments[0].click(); arguments[0].click()",
					browser.waitFor("[data-state=waiting] [value=approve]"));
		browser.waitFor("[data-state=ready]");
		browser.waitForText(".decided, .tool.done b, .text", "Approved", "refund", "Refunded.");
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
		patiently().until(() -> this.gemini.activeExchanges() == 0);
	}

	@Test
	void failureIsShownInWordsAlsoAfterAReload() {
		this.gemini.enqueue(Reply.error(503, "Overloaded"));
		browser.ask("Hi");
		browser.waitForText("#log .failure", "Gemini cannot be reached just now. Please try again.");
		browser.reload();
		browser.waitForText("#log > *", "Hi", "Gemini cannot be reached just now. Please try again.");
	}

	@Test
	void turnThatWasNeverFinishedIsShownAsInterrupted(@Autowired JdbcClient jdbc) {
		jdbc.sql("INSERT INTO desk_event (conversation, event) VALUES (?, ?)")
			.params(browser.driver().executeScript("return localStorage.conversation"),
					"{\"kind\": \"Asked\", \"text\": \"Hi\"}")
			.update();
		browser.reload();
		browser.waitForText("[data-state=ready] #log > *", "Hi", "The desk was interrupted before it had finished.");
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
			Files.write(Path.of("target/support-desk.png"), browser.driver().getScreenshotAs(OutputType.BYTES));
			browser.click("Approve");
			browser.waitForText("[data-state=ready] #status", "RESOLVED");
			browser.click("New conversation");
			browser.waitFor("[data-state=ready] #log:empty");
		}
		browser.ask("Anyone there?");
		browser.waitForText("#problem", "The desk cannot be reached.");
		assertThat(browser.waitFor("#question").getDomProperty("value")).isEqualTo("Anyone there?");
	}

}
