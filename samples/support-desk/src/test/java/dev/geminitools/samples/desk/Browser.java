package dev.geminitools.samples.desk;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.remote.RemoteWebDriver;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Headless Chromium, from the PATH or from {@code -Dchromium} and {@code -Dchromedriver}.
 * Nothing is downloaded.
 */
record Browser(ChromeDriverService service, RemoteWebDriver driver) implements AutoCloseable {

	static boolean isExpected() {
		return Boolean.getBoolean("chromium.required")
				|| (locate("chromium").isPresent() && locate("chromedriver").isPresent());
	}

	static Browser start() throws IOException {
		ChromeOptions options = new ChromeOptions().setBinary(require("chromium"))
			.addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
					"--disable-background-networking", "--disable-component-update", "--disable-sync",
					"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
			.setExperimentalOption("mobileEmulation", Map.of("deviceMetrics",
					Map.of("width", 1040, "height", 810, "pixelRatio", 1.5, "mobile", false, "touch", false)));
		if ("root".equals(System.getProperty("user.name"))) {
			// Chromium refuses to run as root in its sandbox.
			options.addArguments("--no-sandbox");
		}
		ChromeDriverService service = new ChromeDriverService.Builder().usingDriverExecutable(require("chromedriver"))
			.build();
		service.start();
		return new Browser(service, new RemoteWebDriver(service.getUrl(), options, false));
	}

	private static File require(String program) {
		return locate(program).orElseThrow(() -> new IllegalStateException(program + " is not on the PATH"));
	}

	private static Optional<File> locate(String program) {
		return Optional.ofNullable(System.getProperty(program))
			.map(File::new)
			.or(() -> Stream.of(System.getenv("PATH").split(File.pathSeparator))
				.map((folder) -> new File(folder, program))
				.filter(File::canExecute)
				.findFirst());
	}

	void arriveAt(int port) {
		this.driver.get("http://127.0.0.1:" + port + "/desk.css");
		this.driver.executeScript("localStorage.clear()");
		this.driver.get("http://127.0.0.1:" + port);
		waitFor("[data-state=ready]");
	}

	void ask(String question) {
		waitFor("[data-state=ready] #question").sendKeys(question, Keys.ENTER);
	}

	void click(String label) {
		eventually(() -> {
			WebElement button = this.driver.findElement(By.xpath("//button[.='%s']".formatted(label)));
			assertThat(button.isEnabled()).as(label).isTrue();
			button.click();
		});
	}

	void reload() {
		this.driver.navigate().refresh();
	}

	WebElement waitFor(String selector) {
		eventually(() -> assertThat(all(selector)).as(selector).isNotEmpty());
		return all(selector).get(0);
	}

	void waitForText(String selector, String... texts) {
		eventually(() -> assertThat(all(selector)).as(selector).map(WebElement::getText).containsExactly(texts));
	}

	List<WebElement> all(String selector) {
		return this.driver.findElements(By.cssSelector(selector));
	}

	private void eventually(Runnable check) {
		AbstractDeskTests.patiently().ignoreExceptionsInstanceOf(WebDriverException.class).untilAsserted(check::run);
	}

	@Override
	public void close() {
		this.driver.quit();
		this.service.stop();
	}

}
