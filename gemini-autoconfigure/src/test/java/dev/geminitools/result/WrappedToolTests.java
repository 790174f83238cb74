package dev.geminitools.result;

import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

import jakarta.validation.constraints.Positive;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.content.Media;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.util.MimeTypeUtils;

import dev.geminitools.test.Reply;
import dev.geminitools.tool.GeminiToolCallbacks;

import static org.assertj.core.api.Assertions.assertThat;

class WrappedToolTests extends AbstractResultTests {

	private final List<BigDecimal> refunds = new CopyOnWriteArrayList<>();

	@ParameterizedTest
	@EnumSource
	void constraintsHoldInsideWrappersAroundSpringAisCallbacks(Route route) {
		ToolCallback function = FunctionToolCallback
			.<Refund, Boolean>builder("refund", (input) -> this.refunds.add(input.amount()))
			.inputType(Refund.class)
			.build();
		application().run((context) -> {
			for (ToolCallback inner : List.of(ToolCallbacks.from(new Desk())[0], function)) {
				this.refunds.clear();
				this.gemini.enqueue(Reply.call("refund", "{\"amount\":-5}"), Reply.call("refund", "{\"amount\":5}"),
						Reply.text("Done."));
				route.ask(context, new Wrapper(new Wrapper(inner, UnaryOperator.identity()), (text) -> "Audited"));
				assertThat(this.refunds).containsExactly(new BigDecimal(5));
				assertThat(sent("/contents").toString()).contains("Audited");
			}
		});
	}

	@ParameterizedTest
	@EnumSource
	void imageThatAWrapperPassesOnIsSentAsMedia(Route route) {
		application().run((context) -> {
			assertThat(resultOf(route, context, "plan", plans(UnaryOperator.identity())).get("result").asString())
				.isEqualTo("[image/png, 3100000 bytes]");
			assertThat(inlineData()).hasSize(1);
		});
	}

	@ParameterizedTest
	@EnumSource
	void imageThatAWrapperRemovesIsNotSent(Route route) {
		application().run((context) -> {
			assertThat(resultOf(route, context, "plan", plans((text) -> "Withheld")).get("result").asString())
				.isEqualTo("Withheld");
			assertThat(inlineData()).isEmpty();
		});
	}

	private static ToolCallback plans(UnaryOperator<String> change) {
		return new Wrapper(GeminiToolCallbacks.from(new Plans())[0], change);
	}

	record Refund(@Positive BigDecimal amount) {
	}

	record Wrapper(ToolCallback inner, UnaryOperator<String> change) implements ToolCallback {

		@Override
		public ToolDefinition getToolDefinition() {
			return this.inner.getToolDefinition();
		}

		@Override
		public String call(String input) {
			return this.change.apply(this.inner.call(input));
		}

	}

	class Desk {

		@Tool(description = "Refunds")
		void refund(@Positive BigDecimal amount) {
			WrappedToolTests.this.refunds.add(amount);
		}

	}

	static class Plans {

		// As base64, this is past the limit on a result's text.
		@Tool(description = "Shows the floor plan")
		Media plan() {
			return Media.builder().mimeType(MimeTypeUtils.IMAGE_PNG).data(new byte[3_100_000]).build();
		}

	}

}
