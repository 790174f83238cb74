package dev.geminitools.samples.smoke;

import java.time.LocalDate;
import java.time.ZoneOffset;

import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;

import dev.geminitools.test.AutoConfigureMockGemini;

import static org.assertj.core.api.Assertions.assertThat;

@SpringBootTest
@AutoConfigureMockGemini(replay = "weather", volatileText = "\\d{4}-\\d\\d-\\d\\d")
class RecordedWeatherTests {

	@Test
	void advisesACoat(@Autowired ChatClient.Builder chat) {
		String question = "Today is " + LocalDate.now(ZoneOffset.UTC) + ". What do I wear in Oslo?";
		assertThat(chat.build().prompt(question).call().content()).contains("coat");
	}

}
