package dev.geminitools.types;

import java.lang.reflect.Type;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.core.ResolvableType;
import tools.jackson.databind.JsonNode;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.error.GeminiOutputException;
import dev.geminitools.error.GeminiToolCallException;
import dev.geminitools.output.GeminiOutputConverters;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

class JavaTypeConversationTests extends AbstractGeminiTests {

	private static final String CORRECTIONS = """
			rating    | {'stars':99}                   | /stars       | {'stars':5}                       | Rating[stars=5]
			shirt     | {'size':'SMALL'}               | size.s       | {'size':'size.s'}                 | Shirt[size=SMALL]
			command   | {'kind':'Command','steps':2}   | /kind        | {'kind':'go','steps':2}           | Go[steps=2]
			stock     | {'counts':{'tea':'many'}}      | /counts/tea  | {'counts':{'tea':3}}              | Stock[counts={tea=3}, note=Optional.empty]
			product   | {'name':'Tea','type':{}}       | label        | {'name':'Tea','type':{'label':'x'}} | Product[name=Tea, type=Category[label=x]]
			due       | {'day':'next Monday'}          | /day: Cannot | {'day':'2030-01-31'}              | Due[day=2030-01-31]
			due       | {'day':''}                     | /day: must not be empty | {'day':'2030-01-31'}   | Due[day=2030-01-31]
			departure | {'at':'2030-01-31T09:30:00'}   | /at: Cannot  | {'at':'2030-01-31T09:30:00+09:00'} | Departure[at=2030-01-31T09:30+09:00]
			lamp      | {'name':'Desk','on':[]}        | /on          | {'name':'Desk','on':true}         | Desk true
			point     | {'doubled':4}                  | half         | {'half':2}                        | at 4
			range     | {'from':2,'to':1}              | from is after to | {'from':1,'to':2}             | Range[from=1, to=2]
			account   | {'owner':' '}                  | /owner: must not be blank | {'owner':'Ann'}      | of Ann
			order     | {'lines':[{'sku_code':'gold'}],'notes':[]} | /lines/0/sku_code: is not in stock | {'lines':[{'sku_code':'tea'}],'notes':[]} | Order[lines=[Line[sku=tea]], gift=null, notes=[]]
			order     | {'lines':[{'sku_code':'tea'}],'notes':[' ']} | /notes/0: must not be blank | {'lines':[{'sku_code':'tea'}],'gift':null,'notes':['a']} | Order[lines=[Line[sku=tea]], gift=null, notes=[a]]
			ticket    | {'id':'7'}                     | /id: Cannot  | {'id':'00000000-0000-0000-0000-000000000007','closed':''} | Ticket[id=00000000-0000-0000-0000-000000000007, closed=null]
			""";

	private ApplicationContextRunner application() {
		return Applications.against(this.gemini)
			.withBean(Takers.class)
			.withBean(Takers.Warehouse.class, () -> new Takers.Warehouse(Set.of("tea")));
	}

	@ParameterizedTest
	@EnumSource
	void badValueIsCorrectedAndAGoodOneBound(Route route) {
		application().run((context) -> route.assertCorrected(context, this.gemini, CORRECTIONS));
	}

	@ParameterizedTest
	@EnumSource
	void geminiIsShownWhatIsBound(Route route) {
		application().run((context) -> {
			route.run(context, this.gemini, "rating", "{'stars':1}");
			assertThat(route.shown(this.gemini, "rating").at("/properties/stars"))
				.isEqualTo(json("{'type':'integer','minimum':1,'maximum':5}"));
			route.run(context, this.gemini, "shirt", "{'size':'size.s'}");
			assertThat(route.shown(this.gemini, "shirt").at("/properties/size/enum")).isEqualTo(json("['size.s']"));
			route.run(context, this.gemini, "command", "{'kind':'stop'}");
			assertThat(route.shown(this.gemini, "command").findValues("enum")).containsExactly(json("['go']"),
					json("['stop']"));
			route.run(context, this.gemini, "stock", "{'counts':{},'note':'n'}");
			JsonNode stock = route.shown(this.gemini, "stock");
			assertThat(stock.at("/properties/counts/additionalProperties/type").asString()).isEqualTo("integer");
			assertThat(stock.get("required")).isEqualTo(json("['counts']"));
			route.run(context, this.gemini, "lamp", "{'name':'n','on':false}");
			assertThat(route.shown(this.gemini, "lamp").get("properties")).hasToString(
					text("{'name':{'type':'string'},'on':{'type':'boolean','description':'Whether it shines'}}"));
			route.run(context, this.gemini, "verdict", "{'reasoning':'r','answer':'a'}");
			assertThat(route.shown(this.gemini, "verdict").get("properties").propertyNames())
				.containsExactly("reasoning", "confidence", "answer");
			route.run(context, this.gemini, "ordered", "{'first':'1','second':'2'}");
			assertThat(route.shown(this.gemini, "ordered").get("properties").propertyNames()).containsExactly("second",
					"first");
		});
	}

	@ParameterizedTest
	@EnumSource
	void valueThatNeverBindsEndsInATypedError(Route route) {
		expectScriptToBreak();
		String bad = "{'day':'next Monday'}";
		application().run((context) -> {
			assertThatThrownBy(() -> route.run(context, this.gemini, "due", bad, bad, bad))
				.isInstanceOf(route.isAnswer() ? GeminiOutputException.class : GeminiToolCallException.class)
				.hasMessageContaining("next Monday");
			assertThat(context.getBean(Takers.class).taken).isEmpty();
		});
	}

	@ParameterizedTest
	@EnumSource
	void checksCanBeSwitchedOff(Route route) {
		application()
			.withPropertyValues(
					route.isAnswer() ? "gemini-tools.output.validate=false" : "gemini-tools.validate-arguments=false")
			.run((context) -> {
				assertThat(route.run(context, this.gemini, "rating", "{'stars':99}")).hasToString("Rating[stars=99]");
				assertThat(route.run(context, this.gemini, "account", "{'owner':' '}")).hasToString("of  ");
			});
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void answerOfAnyShapeIsBoundInTheCheck(boolean asTool) {
		application().withPropertyValues("gemini-tools.output.mode=" + (asTool ? "tool" : "auto")).run((context) -> {
			for (Root root : List.of(
					new Root(ResolvableType.forClassWithGenerics(List.class, Takers.Line.class).getType(),
							"[{'sku_code':'gold'}]", "[{'sku_code':'tea'}]", "[Line[sku=tea]]"),
					new Root(
							ResolvableType.forClassWithGenerics(Map.class, Takers.Size.class, Takers.Line.class)
								.getType(),
							"{'size.s':{'sku_code':'gold'}}", "{'size.s':{'sku_code':'tea'}}", "{SMALL=Line[sku=tea]}"),
					new Root(ResolvableType.forClassWithGenerics(Set.class, LocalDate.class).getType(),
							"['2030-01-31','']", "['2030-01-31']", "[2030-01-31]"),
					new Root(ResolvableType.forClassWithGenerics(Set.class, Takers.Due.class).getType(),
							"[{'day':'2030-01-31'},{'day':'2030-01-31'},{'day':''}]", "[{'day':'2030-01-31'}]",
							"[Due[day=2030-01-31]]"),
					new Root(Task.class, "{'day':''}", "{'day':'2030-01-31'}", "Task[due=Due[day=2030-01-31]]"),
					new Root(Span.class, "{'from_day':'2030-01-30','day_to':''}",
							"{'from_day':'2030-01-30','day_to':'2030-01-31'}",
							"Span[from=Task[due=Due[day=2030-01-30]], to=Due[day=2030-01-31]]"),
					new Root(Takers.Size.class, "'SMALL'", "'size.s'", "SMALL"),
					new Root(LocalDate.class, "'soon'", "'2030-01-31'", "2030-01-31"),
					new Root(int.class, "3.5", "3.0", "3"), new Root(String.class, "[]", "'{}'", "{}"))) {
				this.gemini.reset();
				for (String value : List.of(text(root.bad()), text(root.good()))) {
					this.gemini.enqueue(!asTool ? Reply.text(value)
							: Reply.call("final_answer", value.startsWith("{") ? value : "{\"value\":" + value + "}"));
				}
				Object answer = context.getBean(ChatClient.Builder.class)
					.build()
					.prompt("Go")
					.call()
					.entity(ParameterizedTypeReference.forType(root.type()));
				assertThat(answer).hasToString(root.bound());
				this.gemini.verify();
			}
		});
	}

	@Test
	void nativeStreamThatDoesNotBindFailsAtItsEnd() {
		this.gemini.enqueue(Reply.stream("{\"day\":", "\"next Monday\"}"));
		ChatClient.ChatClientRequestSpec request = ask().advisors(GeminiAdvisorParams.outputMode(OutputMode.NATIVE))
			.advisors(GeminiAdvisorParams.outputFormat(GeminiOutputConverters.of(Takers.Due.class)));
		assertThatExceptionOfType(GeminiOutputException.class).isThrownBy(() -> Delivery.STREAM.content(request))
			.withMessageContaining("/day: Cannot");
	}

	@Test
	void cascadedFaultIsToldOnceUnderItsJsonName() {
		application().run((context) -> {
			String order = "{'lines':[{'sku_code':'tea'}],'gift':{'sku_code':'%s'},'notes':[]}";
			Route.OBJECT.run(context, this.gemini, "order", order.formatted("gold"), order.formatted("tea"));
			assertThat(sent(1, "/contents/2").toString()).containsOnlyOnce("is not in stock")
				.contains("/value/gift/sku_code");
		});
	}

	@Test
	void faultOfAnUnwrappedValueIsToldUnderTheNameThatWasShown() {
		this.gemini.enqueue(Reply.text(text("{'gift_sku_code':'gold'}")), Reply.text(text("{'gift_sku_code':'tea'}")));
		application().withPropertyValues("gemini-tools.output.mode=native")
			.run((context) -> context.getBean(ChatClient.Builder.class).build().prompt("Go").call().entity(Gift.class));
		assertThat(sent("/contents/2").toString()).contains("accepted: /gift_sku_code: is not in stock");
	}

	record Task(@JsonUnwrapped Takers.Due due) {
	}

	record Span(@JsonUnwrapped(prefix = "from_") Task from, @JsonUnwrapped(suffix = "_to") Takers.Due to) {
	}

	record Gift(@JsonUnwrapped(prefix = "gift_") Takers.Line line) {
	}

	private record Root(Type type, String bad, String good, String bound) {
	}

}
