package dev.geminitools.samples.recipes.invoices;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.Resource;

import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.error.GeminiPromptBlockedException;
import dev.geminitools.samples.recipes.AbstractRecipeTests;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

class InvoiceReaderTests extends AbstractRecipeTests {

	private static final Map<String, Reply> REPLIES = Map.of("%PDF invoice", Reply.text("""
			{"kind":"Invoice","number":"A-7","issued":"2026-03-01","total":1200.50,"currency":"EUR"}"""), "%PDF menu",
			Reply.text("{\"kind\":\"NotAnInvoice\",\"reason\":\"A menu\"}"), "%PDF smudge", Reply.text("""
					{"kind":"Invoice","number":"A-8","issued":null,"total":null,"currency":"EUR"}"""), "%PDF threat",
			Reply.blockedPrompt("SAFETY"));

	@Autowired
	private InvoiceReader reader;

	@Test
	void eachFileHasItsOwnOutcomeInOrder() {
		this.gemini.respondWith((request) -> REPLIES
			.get(new String(request.body().findValue("inlineData").get("data").binaryValue(), StandardCharsets.UTF_8)));
		List<Resource> files = Stream.of("%PDF threat", "%PDF invoice", "%PDF smudge", "%PDF menu")
			.<Resource>map((text) -> new ByteArrayResource(text.getBytes(StandardCharsets.UTF_8)))
			.toList();

		List<InvoiceReader.Outcome> outcomes = this.reader.readAll(files).collectList().block();

		assertThat(outcomes).map(InvoiceReader.Outcome::file).isEqualTo(files);
		assertThat(outcomes).map(InvoiceReader.Outcome::reading)
			.containsExactly(null,
					new Reading.Invoice("A-7", LocalDate.of(2026, 3, 1), new BigDecimal("1200.50"), "EUR"), null,
					new Reading.NotAnInvoice("A menu"));
		assertThat(outcomes.get(0).failure()).isInstanceOf(GeminiPromptBlockedException.class);
		assertThat(outcomes.get(2).failure()).isInstanceOf(GeminiOutputException.class);
		assertThat(this.gemini.requests()).hasSize(6);
		assertThat(this.gemini.lastRequest().rawBody()).contains("Any other document");
	}

}
