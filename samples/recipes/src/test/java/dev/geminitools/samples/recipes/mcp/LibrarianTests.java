package dev.geminitools.samples.recipes.mcp;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.SpringBootTest.WebEnvironment;
import org.springframework.context.annotation.Import;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.ActiveProfiles;

import dev.geminitools.test.AutoConfigureMockGemini;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

@SpringBootTest(classes = LibrarianTests.Application.class, webEnvironment = WebEnvironment.NONE)
@ActiveProfiles("mcp")
@AutoConfigureMockGemini
@DirtiesContext
class LibrarianTests {

	@Test
	void onlyTheSelectedToolIsOfferedAndTheServerAnswersIt(@Autowired MockGeminiServer gemini,
			@Autowired Librarian librarian) {
		gemini.enqueue(Reply.call("remove_book", "{\"title\":\"Ulysses\"}"),
				Reply.call("find_book", "{\"title\":\"Emma\"}"), Reply.text("On shelf 4."));
		assertThat(librarian.ask("Where is Emma?")).isEqualTo("On shelf 4.");
		assertThat(gemini.lastRequest()).offeredTools().containsExactly("find_book");
		assertThat(gemini.lastRequest().rawBody()).contains("Emma is on shelf 4").doesNotContain("Ulysses is on");
		gemini.verify();
	}

	@EnableAutoConfiguration(exclude = DataSourceAutoConfiguration.class)
	@Import(Librarian.class)
	static class Application {

	}

}
