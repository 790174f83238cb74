package dev.geminitools.types;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonCreator.Mode;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.annotation.Tool;
import tools.jackson.databind.annotation.JsonDeserialize;

import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.test.Reply;
import dev.geminitools.types.Takers.Line;
import dev.geminitools.types.Takers.Stocked;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Constraints in the places that a validator does not look at by itself.
 */
class ParameterConstraintTests extends AbstractGeminiTests {

	// Tool, its arguments with a place for the article, and where the fault is.
	private static final String CALLS = """
			onStatic       | {'sku':'%s'}                          | /sku
			inStaticList   | {'skus':['tea','%s']}                 | /skus/1
			onOverride     | {'sku':'%s'}                          | /sku
			onInterface    | {'sku':'%s'}                          | /sku
			inGenericClass | {'sku':'%s'}                          | /sku
			onFactory      | {'value':{'sku':'%s'}}                | /value/sku
			onSetter       | {'value':{'sku':'%s'}}                | /value/sku
			onBuilder      | {'value':{'sku':'%s'}}                | /value/sku
			onRecord       | {'value':{'sku':'%s'}}                | /value/sku
			notKept        | {'value':{'sku':'%s'}}                | /value/sku
			inOthers       | {'value':{'a':{'sku_code':'%s'}}}     | /value/a/sku_code
			inDelegate     | {'value':[{'sku_code':'%s'}]}         | /value/0/sku_code
			inReference    | {'value':{'sku_code':'%s'}}           | /value/sku_code
			""";

	private static final AtomicInteger RUNS = new AtomicInteger();

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void customConstraintHoldsBackTheCall(boolean passed) {
		Applications.against(this.gemini)
			.withBean(Takers.Warehouse.class, () -> new Takers.Warehouse(Set.of("tea")))
			.withBean(Shop.class)
			.withPropertyValues(passed ? "unused=0" : "gemini-tools.include=*")
			.run((context) -> CALLS.lines().map((line) -> line.split("\\s*\\|\\s*")).forEach((row) -> {
				RUNS.set(0);
				this.gemini.reset();
				this.gemini.enqueue(Reply.call(row[0], text(row[1]).replace("%s", "gold")),
						Reply.call(row[0], text(row[1]).replace("%s", "tea")), Reply.text("Done"));
				ChatClient.ChatClientRequestSpec request = context.getBean(ChatClient.Builder.class)
					.build()
					.prompt("Go");
				(passed ? request.tools(new Shop<Integer>()) : request).call().content();
				assertThat(sent(1, "/contents/2").toString()).as(row[0]).containsOnlyOnce(row[2] + ": is not in stock");
				assertThat(RUNS).as(row[0]).hasValue(1);
				this.gemini.verify();
			}));
	}

	interface Counter<T> {

		void onOverride(String sku);

		void onInterface(@Stocked String sku, @Nullable T note);

	}

	static class Shop<N extends Number> implements Counter<String> {

		@Tool
		static void onStatic(@Stocked String sku) {
			RUNS.incrementAndGet();
		}

		@Tool
		private static void inStaticList(List<@Stocked String> skus) {
			RUNS.incrementAndGet();
		}

		@Tool
		@Override
		public void onOverride(@Stocked String sku) {
			RUNS.incrementAndGet();
		}

		@Tool
		@Override
		public void onInterface(String sku, @Nullable String note) {
			RUNS.incrementAndGet();
		}

		@Tool
		void inGenericClass(@Stocked String sku, @Nullable List<N> amounts) {
			RUNS.incrementAndGet();
		}

		@Tool
		void onFactory(Made value) {
			RUNS.incrementAndGet();
		}

		@Tool
		void onSetter(Filled value) {
			RUNS.incrementAndGet();
		}

		@Tool
		void onBuilder(Built value) {
			RUNS.incrementAndGet();
		}

		@Tool
		void onRecord(Explicit value) {
			RUNS.incrementAndGet();
		}

		@Tool
		void notKept(Hashed value) {
			RUNS.incrementAndGet();
		}

		@Tool
		void inOthers(Open value) {
			RUNS.incrementAndGet();
		}

		@Tool
		void inDelegate(Basket value) {
			RUNS.incrementAndGet();
		}

		@Tool
		void inReference(AtomicReference<Line> value) {
			RUNS.incrementAndGet();
		}

	}

	record Made(String sku) {

		@JsonCreator
		static Made of(@JsonProperty("sku") @Stocked String sku) {
			return new Made(sku);
		}

	}

	static class Filled {

		String sku;

		void setSku(@Stocked String sku) {
			this.sku = sku;
		}

	}

	@JsonDeserialize(builder = Built.Builder.class)
	record Built(String sku) {

		static class Builder {

			private String sku;

			Builder withSku(@Stocked String sku) {
				this.sku = sku;
				return this;
			}

			Built build() {
				return new Built(this.sku);
			}

		}

	}

	record Explicit(String sku) {

		Explicit(@Stocked String sku) {
			this.sku = sku;
		}

	}

	static class Hashed {

		final int hash;

		@JsonCreator
		Hashed(@JsonProperty("sku") @Stocked String sku) {
			this.hash = sku.hashCode();
		}

	}

	static class Open {

		@JsonAnySetter
		final Map<String, Line> lines = new HashMap<>();

	}

	static class Basket {

		final List<Line> content;

		@JsonCreator(mode = Mode.DELEGATING)
		Basket(List<Line> lines) {
			this.content = lines;
		}

	}

}
