package dev.geminitools.test;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

import com.google.genai.Client;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(MockGeminiExtension.class)
class MockGeminiExtensionTests {

	private static final Set<MockGeminiServer> seen = new HashSet<>();

	@RepeatedTest(2)
	void eachTestHasItsOwnServer(MockGeminiServer gemini) {
		assertThat(seen.add(gemini)).isTrue();
		converse(gemini);
	}

	private static void converse(MockGeminiServer gemini) {
		gemini.enqueue(Reply.text("Sunny"), Reply.text("Left over"));
		try (Client client = ServerFixture.clientOf(gemini).build()) {
			assertThat(client.models.generateContent("m", "Weather?", null).text()).isEqualTo("Sunny");
		}
		assertThat(gemini.requests()).hasSize(1);
	}

	@Nested
	class WithARecording {

		@TempDir
		static Path folder;

		private static final MockGeminiServer upstream = MockGeminiServer.start();

		@Test
		void testThatPasses(MockGeminiServer gemini) {
			upstream.enqueue(Reply.text("Sunny"));
			gemini.record(Recording.at(folder.resolve("weather.json")), upstream.baseUrl(), "the-real-key");
			Http.post(gemini, Http.CALL, Http.HELLO);
			assertThat(folder).isEmptyDirectory();
		}

		@AfterAll
		static void hasItsRecordingWritten() {
			upstream.close();
			assertThat(folder.resolve("weather.json")).content().contains("Sunny");
		}

	}

	@Nested
	class Shared {

		private static MockGeminiServer shared;

		@BeforeAll
		static void keep(MockGeminiServer gemini) {
			shared = gemini;
		}

		@RepeatedTest(2)
		void serverOfTheClassIsResetBeforeEachTest(MockGeminiServer gemini) {
			assertThat(gemini).isSameAs(shared);
			converse(gemini);
		}

	}

}
