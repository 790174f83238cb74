package dev.geminitools.chat;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.error.GeminiSchemaException;
import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class LimitTests extends AbstractGeminiTests {

	private static List<RecordingTool> tools(int count) {
		return IntStream.range(0, count).mapToObj((number) -> RecordingTool.of("t" + number, "{}")).toList();
	}

	@Test
	void toolCountIsLimitedToWhatGeminiTakes() {
		assertThatExceptionOfType(GeminiRequestException.class)
			.isThrownBy(() -> ask().tools(tools(513)).call().content())
			.withMessageContainingAll("513", "512", "'t512'");
		assertThat(this.gemini.requests()).isEmpty();
		this.gemini.enqueue(Reply.text("ok"));
		ask().tools(tools(512)).call().content();
		assertThat(this.gemini.lastRequest()).offeredTools().hasSize(512);
	}

	static Stream<Arguments> refusedSchemas() {
		return Stream.of(Arguments.of("not valid JSON", "{type: object}"),
				Arguments.of("256", "{\"not\":".repeat(100_000) + "{}" + "}".repeat(100_000)),
				Arguments.of("characters", "{\"description\":\"" + "x".repeat(2_000_000) + "\"}"));
	}

	@ParameterizedTest(name = "{0}")
	@MethodSource("refusedSchemas")
	void schemaThatCannotBeSentIsRefusedWithItsToolsName(String cause, String schema) {
		for (Delivery delivery : Delivery.values()) {
			assertThatExceptionOfType(GeminiSchemaException.class)
				.isThrownBy(() -> delivery.content(ask().tools(this.weather, RecordingTool.of("bad", schema))))
				.withMessageContainingAll("tool 'bad'", cause);
		}
		assertThat(this.gemini.requests()).isEmpty();
	}

	@Test
	void declarationsAreCachedByContentAndTheCacheIsBounded() {
		AtomicInteger processed = new AtomicInteger();
		GeminiChatModel model = model()
			.schemaPostProcessor(
					new GeminiSchemaPostProcessor(15, List.of((schema, context) -> processed.incrementAndGet())))
			.build();
		model.describe(RecordingTool.of("first", "{}"));
		model.describe(RecordingTool.of("first", "{}"));
		assertThat(processed).hasValue(1);
		String megabyte = "{\"description\":\"" + "x".repeat(1 << 20) + "\"}";
		IntStream.range(0, 33).forEach((index) -> model.describe(RecordingTool.of("large" + index, megabyte)));
		processed.set(0);
		model.describe(RecordingTool.of("first", "{}"));
		assertThat(processed).hasValue(1);
	}

}
