package dev.geminitools.tool;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.method.MethodToolCallbackProvider;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Description;

import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.ToolTypes.Cabin;
import dev.geminitools.tool.ToolTypes.Cat;
import dev.geminitools.tool.ToolTypes.Node;
import dev.geminitools.tool.ToolTypes.Payment;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Tools of every kind, through the auto-configured {@code ChatClient} and the strict
 * mock.
 */
class ToolBeanConversationTests extends AbstractGeminiTests {

	private ApplicationContextRunner runner(String include) {
		return Applications.against(this.gemini)
			.withUserConfiguration(Beans.class)
			.withPropertyValues("gemini-tools.max-corrections=0", "gemini-tools.include=" + include);
	}

	private static ChatClient.ChatClientRequestSpec prompt(ApplicationContext context) {
		return context.getBean(ChatClient.Builder.class).build().prompt("Go").toolContext(Map.of("user", "Kim"));
	}

	private void assertResult(Supplier<ChatClient.ChatClientRequestSpec> request, String tool, String arguments,
			String result) {
		for (Delivery delivery : Delivery.values()) {
			this.gemini.enqueue(Reply.call(tool, text(arguments)), Reply.text("ok"));
			assertThat(delivery.content(request.get())).isEqualTo("ok");
			assertThat(sent("/contents/2/parts/0/functionResponse/response/result").asString()).isEqualTo(result);
		}
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			scores  | {'value':{'a':['1',2]}}                        | got {a=[1, 2]}
			cabin   | {'value':'economy-plus'}                       | got PLUS
			payment | {'value':{'kind':'Voucher','value':'3'}}       | got Voucher[value=3]
			note    | {}                                             | Optional.empty
			note    | {'text':null}                                  | Optional.empty
			note    | {'text':'x'}                                   | Optional[x]
			price   | {'amount':12345678901234567890.10}             | costs 12345678901234567890.10
			rooms   | {}                                             | 2 rooms free
			chain   | {'first':{'id':1,'next':{'id':2,'next':null}}} | Link[id=1, next=Link[id=2, next=null]]
			pay     | {'kind':'Cash'}                                | Cash[]
			upgrade | {'value':'economy-plus'}                       | PLUS
			count   | {'value':[{'name':'a','children':[]}]}         | 1
			greet   | {'lives':9}                                    | Kim has Cat[lives=9]
			search  | {}                                             | Optional.empty
			search  | {'value':'x'}                                  | Optional[x]
			time    | {}                                             | It is noon
			feed    | {'lives':9}                                    | Done
			audited | {}                                             | advised audit
			guarded | {}                                             | advised guard
			""")
	void beanReceivesWhatItsSchemaDescribes(String tool, String arguments, String result) {
		runner(tool).run((context) -> assertResult(() -> prompt(context), tool, arguments, result));
	}

	@Test
	void allBeansAreAcceptedTogetherAndDescribedTruthfully() {
		this.gemini.enqueue(Reply.text("ok"), Reply.text("ok"));
		runner("*").run((context) -> {
			prompt(context).call().content();
			assertThat(this.gemini.lastRequest()).offeredTools().contains("two", "keys").containsOnlyOnce("rooms");
		});
		runner("cabin,note,payment,scores").run((context) -> prompt(context).call().content());
		String schema = "/tools/0/functionDeclarations/%d/parametersJsonSchema/%s";
		assertThat(sent(schema.formatted(0, "properties/value/enum"))).isEqualTo(json("['economy-plus','FIRST']"));
		assertThat(sent(schema.formatted(1, "properties"))).isEqualTo(json("{'text':{'type':'string'}}"));
		assertThat(sent(schema.formatted(1, "required"))).isEmpty();
		assertThat(sent(schema.formatted(2, "properties/value/anyOf"))).hasSize(3);
		assertThat(sent(schema.formatted(3, "properties/value/additionalProperties/type"))).isEqualTo(json("'array'"));
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`',
			textBlock = """
					tree  | {'root':{'name':'a','children':[{'name':'b','children':[]}]}} | b
					duel  | {'pair':{'left':{'lives':1},'right':{'lives':'2'}}}           | Duel[left=Cat[lives=1], right=Cat[lives=2]]
					chain | {'first':{'id':1,'next':{'id':2}}}                            | Link[id=1, next=Link[id=2, next=null]]
					rooms | {}                                                            | 2 rooms free
					""")
	void objectThatIsNotABeanTakesRecursiveAndRepeatedTypes(String tool, String arguments, String result) {
		assertResult(() -> ask(model().maxCorrections(0)).tools(new Desk()), tool, arguments, result);
	}

	@Test
	void requestsOwnToolTakesThePlaceOfAnIncludedOneOfItsName() {
		runner("rooms").run((context) -> {
			GeminiToolCallbackResolver resolver = context.getBean(GeminiToolCallbackResolver.class);
			assertResult(() -> prompt(context).tools(List.of(resolver.select("rooms"))), "rooms", "{}", "2 rooms free");
			assertThat(this.gemini.lastRequest()).offeredTools().containsExactly("rooms");
			assertResult(() -> prompt(context).tools(RecordingTool.of("rooms", "{}").returning("Full")), "rooms", "{}",
					"Full");
			assertThat(this.gemini.lastRequest()).offeredTools().containsExactly("rooms");
		});
	}

	@Test
	void answerOfATypeThatRequiresItselfCanEnd() {
		this.gemini.enqueue(Reply.text(text("{'id':1,'next':{'id':2,'next':null}}")));
		Link answer = ask(model().maxCorrections(0)).call()
			.entity(Link.class, (entity) -> entity.useProviderStructuredOutput());
		assertThat(answer).isEqualTo(new Link(1, new Link(2, null)));
	}

	record Link(int id, Link next) {
	}

	record Duel(Cat left, Cat right) {
	}

	static class Desk {

		@Tool
		String note(Optional<String> text) {
			return text.toString();
		}

		@Tool
		String price(BigDecimal amount) {
			return "costs " + amount;
		}

		@Tool
		String rooms() {
			return "2 rooms free";
		}

		@Tool
		String chain(Link first) {
			return first.toString();
		}

		@Tool
		String tree(Node root) {
			return root.children().get(0).name();
		}

		@Tool
		String duel(Duel pair) {
			return pair.toString();
		}

	}

	static class Audit {

		@Tool
		String audited() {
			return "audit";
		}

	}

	interface Guard {

		@Tool
		String guarded();

	}

	@Configuration(proxyBeanMethods = false)
	static class Beans {

		@Bean
		ToolTypes types() {
			return new ToolTypes();
		}

		@Bean
		Desk desk() {
			return new Desk();
		}

		@Bean
		ToolCallbackProvider deskAgain(Desk desk) {
			return MethodToolCallbackProvider.builder().toolObjects(desk).build();
		}

		@Bean
		Audit classProxy() {
			return (Audit) advised(new Audit());
		}

		@Bean
		Guard interfaceProxy() {
			return (Guard) advised((Guard) () -> "guard");
		}

		@Bean
		@Description("Pays")
		Function<Payment, String> pay() {
			return Payment::toString;
		}

		@Bean
		@Description("Upgrades")
		Function<Cabin, String> upgrade() {
			return Cabin::name;
		}

		@Bean
		@Description("Counts")
		Function<List<Node>, Integer> count() {
			return List::size;
		}

		@Bean
		@Description("Searches")
		Function<Optional<String>, String> search() {
			return Optional::toString;
		}

		@Bean
		@Description("Greets")
		BiFunction<Cat, ToolContext, String> greet() {
			return (cat, context) -> context.getContext().get("user") + " has " + cat;
		}

		@Bean
		@Description("Tells the time")
		Supplier<String> time() {
			return () -> "It is noon";
		}

		@Bean
		@Description("Feeds")
		Consumer<Cat> feed() {
			return (cat) -> assertThat(cat).isEqualTo(new Cat(9));
		}

		private static Object advised(Object target) {
			ProxyFactory factory = new ProxyFactory(target);
			factory.addAdvice((MethodInterceptor) (invocation) -> "advised " + invocation.proceed());
			return factory.getProxy();
		}

	}

}
