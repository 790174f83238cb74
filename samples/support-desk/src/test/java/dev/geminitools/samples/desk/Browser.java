package dev.geminitools.samples.desk;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.remote.RemoteWebDriver;
import org.springframework.http.MediaType;
import org.springframework.web.client.RestClient;
import tools.jackson.databind.json.JsonMapper;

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
					"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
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

	void resize(int width, int height) {
		devTools("Emulation.setDeviceMetricsOverride",
				Map.of("width", width, "height", height, "deviceScaleFactor", 1.5, "mobile", width < 700));
	}

	void loseCookie() {
		devTools("Network.clearBrowserCookies", Map.of());
	}

	private void devTools(String command, Map<String, Object> params) {
		RestClient.create(this.service.getUrl().toString())
			.post()
			.uri("/session/{id}/goog/cdp/execute", this.driver.getSessionId())
			.contentType(MediaType.APPLICATION_JSON)
			.body(JsonMapper.shared().writeValueAsBytes(Map.of("cmd", command, "params", params)))
			.retrieve()
			.toBodilessEntity();
	}

	// As a new visitor.
	void arriveAt(int port) {
		this.driver.get("http://127.0.0.1:" + port + "/desk.css");
		loseCookie();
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

	void waitForFocus(String selector) {
		eventually(() -> assertThat(this.driver.switchTo().activeElement()).isEqualTo(all(selector).get(0)));
	}

	// Whether a finger on the element's middle would touch it.
	boolean isInView(String selector) {
		return Boolean.TRUE.equals(this.driver.executeScript(
				"""
						const box = arguments[0].getBoundingClientRect();
						return arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));""",
				waitFor(selector)));
	}

	void photograph(String name) throws IOException {
		Files.write(Path.of("target", name + ".png"), this.driver.getScreenshotAs(OutputType.BYTES));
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
