package dev.geminitools.test;

import com.google.genai.errors.ClientException;
import com.google.genai.types.GenerateContentResponse;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class MockGeminiServerTests extends ServerFixture {

	@Test
	void answersCallsAndStreamsInOrder() {
		this.server.enqueue(Reply.text("one"), Reply.stream("tw", "o"), Reply.stream("thr", "ee"));
		assertThat(call(GEMINI_3).text()).isEqualTo("one");
		assertThat(stream(GEMINI_3)).extracting(GenerateContentResponse::text).containsExactly("tw", "o", "");
		assertThat(call(GEMINI_2).text()).isEqualTo("three");
		assertThat(this.server.requests()).extracting(RecordedRequest::isStream).containsExactly(false, true, false);
		assertThat(this.server.openConnections()).isOne();
		this.server.verify();
	}

	@Test
	void emptyScriptFailsAtOnce() {
		assertThatExceptionOfType(ClientException.class).isThrownBy(() -> call(GEMINI_3))
			.withMessageContainingAll("400", "no reply scripted");
	}

}
