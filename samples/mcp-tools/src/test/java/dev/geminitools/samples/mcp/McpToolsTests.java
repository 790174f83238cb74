package dev.geminitools.samples.mcp;

import java.util.List;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.annotation.DirtiesContext;
import tools.jackson.databind.JsonNode;

import dev.geminitools.test.AutoConfigureMockGemini;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.RecordedRequest;

import static org.assertj.core.api.Assertions.assertThat;

@SpringBootTest
@AutoConfigureMockGemini
@DirtiesContext
class McpToolsTests {

	@Test
	void awkwardToolsRunAndANewOneIsOfferedAndShowsItsImage(@Autowired MockGeminiServer gemini,
			@Autowired Workshop workshop) throws InterruptedException {
		gemini.respondWith(ScriptedWorkshop::reply);
		assertThat(workshop.work()).hasSize(2).endsWith("The sheet is cut.");
		List<RecordedRequest> requests = gemini.requests();
		assertThat(requests.get(0)).offeredTools().hasSize(3).doesNotContain("laser_cut");
		assertThat(requests.get(1).rawBody()).contains("Not run", "/height");
		assertThat(requests.get(2).rawBody()).contains("Printed 40 x 90", "The stock database is offline")
			.doesNotContain("Printed 40 x 900");
		assertThat(gemini.lastRequest()).toolsThatRan().containsExactly("laser_cut");
		JsonNode cut = gemini.lastRequest().body().findValue("functionResponse");
		assertThat(cut.at("/parts/0/inlineData/data").binaryValue()).isEqualTo(WorkshopServer.photo());
		assertThat(cut.get("response").toString()).contains("1 sheet cut").hasSizeLessThan(200);
		gemini.verify();
	}

}
