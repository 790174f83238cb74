package dev.geminitools.samples.manual;

import java.util.List;
import java.util.function.Consumer;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.context.ConfigDataApplicationContextInitializer;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.error.GeminiPromptBlockedException;
import dev.geminitools.test.MockGeminiExtension;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * Both sides of the README's comparison.
 */
@ExtendWith(MockGeminiExtension.class)
class ReadmeOn21Tests {

	private static final Reply TICKET = Reply.text("{\"summary\":\"Refunded\",\"priority\":2}");

	private static final Desk.Ticket RIGHT = new Desk.Ticket("Refunded", 2);

	private MockGeminiServer gemini;

	@BeforeEach
	void keep(MockGeminiServer gemini) {
		this.gemini = gemini;
	}

	@Test
	void springAiAlone() {
		withDesk(false, (desk) -> {
			assertThat(refunds(desk, refund("-20"))).containsExactly("Refunded -20");
			assertThat(refunds(desk, Reply.call("refund", "{\"order\":7}"))).containsExactly("Refunded null");
			assertThat(refunds(desk, refund("12345678901234567.89"))).containsExactly("Refunded 12345678901234568");
			assertThat(ticket(desk, Reply.text("{\"error\":\"No such order\"}")))
				.isEqualTo(new Desk.Ticket(null, null));
			assertThat(ticket(desk, Reply.text("{\"summary\":\"Refunded\",\"priority\":99}")).priority()).isEqualTo(99);
			assertThat(ticket(desk, Reply.blockedPrompt("SAFETY"))).isNull();
		});
	}

	@Test
	void withTheStarter() {
		withDesk(true, (desk) -> {
			assertThat(refunds(desk, refund("-20"), refund("20"))).containsExactly("Refunded 20");
			assertThat(refunds(desk, Reply.call("refund", "{\"order\":7}"), refund("20")))
				.containsExactly("Refunded 20");
			assertThat(refunds(desk, refund("12345678901234567.89"))).containsExactly("Refunded 12345678901234567.89");
			assertThat(ticket(desk, Reply.text("{\"error\":\"No such order\"}"), TICKET)).isEqualTo(RIGHT);
			assertThat(ticket(desk, Reply.text("{\"summary\":\"Refunded\",\"priority\":99}"), TICKET)).isEqualTo(RIGHT);
			assertThatExceptionOfType(GeminiPromptBlockedException.class)
				.isThrownBy(() -> ticket(desk, Reply.blockedPrompt("SAFETY")));
		});
	}

	private static Reply refund(String amount) {
		return Reply.call("refund", "{\"order\":7,\"amount\":" + amount + "}");
	}

	// What the tool returned, as Gemini was sent it.
	private List<String> refunds(Desk desk, Reply... calls) {
		this.gemini.enqueue(calls);
		assertThat(ticket(desk, TICKET)).isEqualTo(RIGHT);
		return JsonMapper.shared().readTree(this.gemini.lastRequest().rawBody()).findValuesAsString("result");
	}

	private Desk.Ticket ticket(Desk desk, Reply... replies) {
		this.gemini.enqueue(replies);
		return desk.handle("Order 7 came broken");
	}

	// Spring AI has no property for the address, so both sides get a client.
	private void withDesk(boolean starter, Consumer<Desk> test) {
		HttpOptions http = HttpOptions.builder().baseUrl(this.gemini.baseUrl()).build();
		new ApplicationContextRunner().withInitializer(new ConfigDataApplicationContextInitializer())
			.withPropertyValues("spring.config.name=manual", "gemini-tools.enabled=" + starter)
			.withBean(Client.class, () -> Client.builder().apiKey("dummy").httpOptions(http).build())
			.withUserConfiguration(ManualApplication.class)
			.run((context) -> test.accept(context.getBean(Desk.class)));
		this.gemini.verify();
	}

}
