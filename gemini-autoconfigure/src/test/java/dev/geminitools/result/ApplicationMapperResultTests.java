package dev.geminitools.result;

import java.util.List;

import com.fasterxml.jackson.annotation.JsonIgnore;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.Resource;
import org.springframework.data.domain.PageImpl;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.std.ToStringSerializer;

import static org.assertj.core.api.Assertions.assertThat;

class ApplicationMapperResultTests extends AbstractResultTests {

	private static final Account ADA = new Account("ada", "secret");

	private ApplicationContextRunner withMixIn(String... properties) {
		return application(properties).withBean(JsonMapperBuilderCustomizer.class,
				() -> (mapper) -> mapper.addMixIn(Account.class, WithoutPassword.class));
	}

	@ParameterizedTest
	@EnumSource
	void mixInHidesAPropertyWhereverTheToolComesFrom(Route route) {
		ToolCallback handWritten = FunctionToolCallback.builder("account", () -> ADA)
			.inputSchema("{\"type\":\"object\"}")
			.build();
		withMixIn().run((context) -> {
			for (Object tools : List.of(new Accounts(), ToolCallbacks.from(new Accounts())[0], handWritten)) {
				assertThat(resultOf(route, context, "account", tools)).isEqualTo(json("{'userName':'ada'}"));
			}
		});
	}

	@ParameterizedTest
	@EnumSource
	void namingHoldsInAPageAndIndentationDoesNot(Route route) {
		withMixIn("spring.jackson.property-naming-strategy=SNAKE_CASE",
				"spring.jackson.serialization.indent-output=true")
			.run((context) -> assertThat(resultOf(route, context, () -> new PageImpl<>(List.of(ADA))))
				.isEqualTo(json("""
						{'content':[{'user_name':'ada'}],'number':0,'size':1,'last':true,
						'total_elements':1,'total_pages':1}""")));
		assertThat(this.gemini.lastRequest().rawBody()).contains("{\"user_name\":\"ada\"}");
	}

	@ParameterizedTest
	@EnumSource
	void moduleWritesItsTypesAndComesBeforeTheStartersForms(Route route) {
		JacksonModule module = new SimpleModule("hotel").addSerializer(Money.class, ToStringSerializer.instance)
			.addSerializer(Resource.class, ToStringSerializer.instance);
		application().withBean(JacksonModule.class, () -> module)
			.run((context) -> assertThat(
					resultOf(route, context, () -> List.of(new Money(5), new ByteArrayResource(new byte[1], "one"))))
				.isEqualTo(json("{'result':['EUR 5','Byte array resource [one]']}")));
	}

	@ParameterizedTest
	@EnumSource
	void enumIsSpelledAsInTheSchema(Route route) {
		application().run((context) -> assertThat(resultOf(route, context, "size", new Sizes()).get("result"))
			.isEqualTo(sent("/tools").findValue("enum").get(0)));
	}

	record Account(String userName, String passwordHash) {
	}

	interface WithoutPassword {

		@JsonIgnore
		String passwordHash();

	}

	static class Accounts {

		@Tool(description = "Shows the account")
		Account account() {
			return ADA;
		}

	}

	static final class Money {

		private final int euros;

		Money(int euros) {
			this.euros = euros;
		}

		@Override
		public String toString() {
			return "EUR " + this.euros;
		}

	}

	enum Size {

		KING_SIZE;

		@Override
		public String toString() {
			return "King size";
		}

	}

	static class Sizes {

		@Tool(description = "Finds a size")
		Size size(@ToolParam(required = false) Size wanted) {
			return Size.KING_SIZE;
		}

	}

}
