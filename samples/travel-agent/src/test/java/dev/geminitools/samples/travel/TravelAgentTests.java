package dev.geminitools.samples.travel;

import java.time.LocalDate;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

import dev.geminitools.test.AutoConfigureMockGemini;
import dev.geminitools.test.MockGeminiServer;

import static org.assertj.core.api.Assertions.assertThat;

@SpringBootTest
@AutoConfigureMockGemini
class TravelAgentTests {

	@Test
	void plansATripWithBothToolsAndSearch(@Autowired MockGeminiServer gemini, @Autowired TravelAgent agent) {
		gemini.enqueue(ScriptedTrip.replies());
		Itinerary itinerary = agent.plan(TravelAgentApplication.WISH).entity();
		assertThat(itinerary.days()).extracting(Itinerary.Day::date)
			.containsExactly(LocalDate.of(2027, 5, 14), LocalDate.of(2027, 5, 15));
		assertThat(gemini.lastRequest()).toolsThatRan().containsExactly("findTrain", "addUpCosts");
		assertThat(gemini.lastRequest().rawBody()).contains("\"googleSearch\"", "\"responseJsonSchema\"",
				"\"euros\":129.00}", "{\"result\":345.40}");
		gemini.verify();
	}

	@Test
	@DisabledIfEnvironmentVariable(named = "GEMINI_API_KEY", matches = ".+")
	@ExtendWith(OutputCaptureExtension.class)
	void withoutAKeyItSaysThatTheModelIsScripted(CapturedOutput output) {
		TravelAgentApplication.main(new String[0]);
		assertThat(output).contains("the model's side is scripted", "Tool findTrain ran", "Tool addUpCosts ran: 345.40",
				"Two days in Bergen", "Source: What is on in Bergen");
	}

}
