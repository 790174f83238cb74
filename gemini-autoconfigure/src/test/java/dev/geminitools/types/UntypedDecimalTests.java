package dev.geminitools.types;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.tool.annotation.Tool;

import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

class UntypedDecimalTests extends AbstractGeminiTests {

	@ParameterizedTest
	@EnumSource
	void decimalIsADoubleOnlyWhereThatIsTheSameNumber(Delivery delivery) {
		Applications.against(this.gemini).run((context) -> {
			for (Asking asking : List.of(Asking.INJECTED, Asking.BY_HAND)) {
				Keeper keeper = new Keeper();
				this.gemini.enqueue(Reply.call("keep", text("{'values':{'a':12345678901234567.89,'b':[0.10]}}")),
						Reply.text("ok"));
				delivery.content(asking.request(context).tools(keeper));
				assertThat(keeper.kept)
					.containsExactly(Map.of("a", new BigDecimal("12345678901234567.89"), "b", List.of(0.1)));
			}
		});
	}

	static class Keeper {

		private final List<Map<String, Object>> kept = new CopyOnWriteArrayList<>();

		@Tool(description = "Keeps values")
		void keep(Map<String, Object> values) {
			this.kept.add(values);
		}

	}

}
