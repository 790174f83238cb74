package dev.geminitools.result;

import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.core.io.InputStreamResource;

import dev.geminitools.support.RecordingTool;

import static org.assertj.core.api.Assertions.assertThat;

class ResultSizeTests extends AbstractResultTests {

	private static final String[] LIMIT_100 = { "gemini-tools.execution[0].match=work",
			"gemini-tools.execution[0].max-result=100" };

	@ParameterizedTest
	@EnumSource
	void tenMillionCharactersAreAnErrorWithTheirSizeAndStart(Route route) {
		application().run((
				context) -> assertThat(errorOf(resultOf(route, context, () -> "Dear Ada" + "x".repeat(10_000_000 - 8))))
					.startsWith("The tool ran")
					.contains("10000000 characters", "limit is 4000000", "Ask for less", "Dear Adaxxx")
					.hasSizeLessThan(1_000));
	}

	@ParameterizedTest
	@EnumSource
	void endlessSourceIsStoppedAndClosed(Route route) {
		AtomicInteger closed = new AtomicInteger();
		List<Supplier<Object>> sources = List.of(
				() -> Stream.of(1).flatMap((one) -> Stream.generate(() -> "row")).onClose(closed::incrementAndGet),
				() -> new InputStreamResource(new Endless("row", closed)),
				() -> new InputStreamReader(new Endless("row", closed), StandardCharsets.UTF_8),
				() -> Stream.generate(() -> "row").iterator(), () -> Collections.nCopies(Integer.MAX_VALUE, "row"));
		application().run((context) -> sources.forEach((source) -> assertThat(errorOf(resultOf(route, context, source)))
			.contains("The tool ran", "more than 4000000 characters", "row")));
		assertThat(closed).hasValue(3);
	}

	@Test
	void endlessMediumIsStoppedAndClosed() {
		AtomicInteger closed = new AtomicInteger();
		application().run((context) -> assertThat(
				errorOf(resultOf(Route.INJECTED_CALL, context, () -> new Endless("%PDF-", closed))))
			.contains("The tool ran", "media are too large"));
		assertThat(closed).hasValue(1);
	}

	@ParameterizedTest
	@EnumSource
	void limitOfAToolHoldsForEveryKindOfText(Route route) {
		String text = "x".repeat(101);
		List<ToolCallback> tools = List.of(tool(() -> text), tool(() -> List.of("x".repeat(97))),
				FunctionToolCallback.builder("work", () -> 1).toolCallResultConverter((value, type) -> text).build(),
				RecordingTool.of("work", "{}").returning(text));
		application(LIMIT_100).run((context) -> {
			tools.forEach(
					(tool) -> assertThat(errorOf(resultOf(route, context, "work", tool))).contains("limit is 100."));
			assertThat(resultOf(route, context, () -> "x".repeat(100)).get("result").asString()).hasSize(100);
			assertThat(resultOf(route, context, () -> List.of("x".repeat(96))).at("/result/0").asString()).hasSize(96);
			assertThat(errorOf(resultOf(route, context, () -> "x".repeat(99) + "😀"))).endsWith("x");
		});
	}

	private static final class Endless extends InputStream {

		private final String pattern;

		private final AtomicInteger closed;

		private int position;

		Endless(String pattern, AtomicInteger closed) {
			this.pattern = pattern;
			this.closed = closed;
		}

		@Override
		public int read() {
			return this.pattern.charAt(this.position++ % this.pattern.length());
		}

		@Override
		public void close() {
			this.closed.incrementAndGet();
		}

	}

}
