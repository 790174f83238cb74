package dev.geminitools.samples.desk;

import java.io.IOException;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

abstract class AbstractPageTests extends AbstractDeskTests {

	static Browser browser;

	@BeforeAll
	static void startBrowser() throws IOException {
		assumeTrue(Browser.isExpected(), "chromium and chromedriver are not on the PATH");
		browser = Browser.start();
	}

	@AfterAll
	static void closeBrowser() {
		if (browser != null) {
			browser.close();
		}
	}

	@BeforeEach
	void arrive() {
		browser.resize(1040, 860);
		browser.arriveAt(this.port);
	}

	void askForARefund() {
		this.gemini.enqueue(Replies.refund("89.00"), Replies.ticket("WAITING"));
		browser.ask("Refund it");
		// The page's last request is for this list. Mockito cannot stub a spy that is in
		// use.
		browser.waitForText("[data-state=waiting] option", "Approval waits: Refund it");
	}

}
