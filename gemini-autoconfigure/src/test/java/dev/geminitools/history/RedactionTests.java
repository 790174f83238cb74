package dev.geminitools.history;

import java.util.ArrayList;
import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.chat.GeminiResponse;
import dev.geminitools.internal.history.Parts;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * What an application redacts from a message's text and calls is stored nowhere else.
 */
class RedactionTests extends AbstractGeminiTests {

	private static final String CARD = "4111111111111111";

	private static final String MASK = "****";

	private static final RecordingTool PAY = RecordingTool.of("pay", text("""
			{'type':'object','required':['amount'],'properties':{'amount':{'type':'integer'},'card':{'type':'string'},
			'number':{'type':'integer'},'note':{'type':'string'},'value':{'type':'string'},
			'payer':{'type':'object','properties':{'cards/all':{'type':'array','items':{'type':'integer'}}}}}}"""));

	private final List<AssistantMessage> replies = new ArrayList<>();

	private final JsonMemory stored = new JsonMemory();

	private ChatClient.ChatClientRequestSpec prompt() {
		ChatMemory memory = new ChatMemory() {

			@Override
			public void add(String conversationId, List<Message> messages) {
				RedactionTests.this.stored.add(conversationId, messages);
				messages.stream()
					.filter(AssistantMessage.class::isInstance)
					.map(AssistantMessage.class::cast)
					.forEach(RedactionTests.this.replies::add);
			}

			@Override
			public List<Message> get(String conversationId) {
				return RedactionTests.this.stored.get(conversationId);
			}

			@Override
			public void clear(String conversationId) {
				RedactionTests.this.stored.clear(conversationId);
			}

		};
		return ask().advisors(MessageChatMemoryAdvisor.builder(memory).order(0).build())
			.advisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"));
	}

	// Sends the first reply again with the number masked, and returns what was sent of
	// it.
	private JsonNode assertRedacts() {
		AssistantMessage reply = this.replies.get(0);
		assertThat(reply.getText() + reply.getToolCalls()).contains(CARD);
		AssistantMessage redacted = AssistantMessage.builder()
			.content(reply.getText().replace(CARD, MASK))
			.toolCalls(reply.getToolCalls()
				.stream()
				.map((call) -> new ToolCall(call.id(), call.type(), call.name(), call.arguments().replace(CARD, "0")))
				.toList())
			.properties(reply.getMetadata())
			.build();
		assertThat(JsonMemory.write(redacted)).doesNotContain(CARD);
		// On Spring AI 2.1 this shows the attributes of the parts too.
		assertThat(StringUtils.countOccurrencesOf(reply.toString().replaceAll("textContent=.*?, metadata=", ""), CARD))
			.isLessThanOrEqualTo(StringUtils.countOccurrencesOf(reply.getText() + reply.getToolCalls(), CARD));
		this.gemini.enqueue(Reply.text("ok"));
		chat(model()).prompt().messages(new UserMessage("Go"), redacted).user("More").tools(PAY).call().content();
		assertThat(this.gemini.lastRequest().rawBody()).doesNotContain(CARD);
		return sent("/contents/1/parts");
	}

	private static String call(String name, String arguments) {
		return "{'functionCall':{'name':'" + name + "','args':" + arguments.replace("CARD", CARD)
				+ "},'thoughtSignature':'c2ln'}";
	}

	@ParameterizedTest
	@EnumSource
	void textAndItsCitations(Delivery delivery) {
		this.gemini.enqueue(Reply.stream("Card 41111111", "11111111 is yours. ", "Bye.")
			.withCitation("https://a.example", 0, 21)
			.withCitation("https://b.example", 32, 36));
		ChatResponse response = delivery.lastResponse(prompt());
		assertThat(GeminiResponse.from(response).citations()).map(GeminiResponse.Citation::text)
			.containsExactly("Card " + CARD, "Bye.");
		assertThat(LoopFindingsTests.findingsOf(this.stored.get("1").get(1)).citations())
			.isEqualTo(GeminiResponse.from(response).citations());
		assertThat(assertRedacts()).containsExactly(json("{'text':'Card **** is yours. Bye.'}"));
		assertThat(LoopFindingsTests
			.findingsOf(AssistantMessage.builder()
				.content("Card **** is yours. Bye.")
				.properties(this.replies.get(0).getMetadata())
				.build())
			.citations()).containsExactly(new GeminiResponse.Citation(-1, -1, "", "https://a.example", "", ""),
					new GeminiResponse.Citation(20, 24, "Bye.", "https://b.example", "", ""));
	}

	@ParameterizedTest
	@ValueSource(strings = { "{'amount':1,'card':'CARD'}", "{'amount':'1','card':'CARD','note':null}",
			"{'amount':1,'number':'CARD'}", "{'amount':1,'card':'No. CARD','value':null}",
			"{'amount':'1','value':'CARD'}", "{'amount':1,'payer':{'cards/all':[1,'CARD']}}",
			"{'amount':1,'payer':{'cards/all':'[CARD]'}}" })
	void argumentsThatGoBackAsTheyCameUntilTheyAreRedacted(String arguments) {
		for (Delivery delivery : Delivery.values()) {
			this.replies.clear();
			this.stored.clear("1");
			this.gemini.enqueue(Reply.parts(text(call("pay", arguments))), Reply.text("Paid."));
			delivery.content(prompt().tools(PAY));
			assertThat(sent("/contents/1/parts")).containsExactly(json(call("pay", arguments)));
			assertThat(assertRedacts().findValuesAsString("thoughtSignature")).containsExactly("c2ln");
		}
	}

	@ParameterizedTest
	@CsvSource(quoteCharacter = '"', delimiter = '|', value = { "{'type':'string'}|{'value':'CARD'}",
			"{'type':'array','items':{'type':'integer'}}|{'value':['CARD']}" })
	void argumentsThatAreNoObject(String schema, String arguments) {
		this.gemini.enqueue(Reply.parts(text(call("keep", arguments))), Reply.text("Kept."));
		prompt().tools(RecordingTool.of("keep", text(schema))).call().content();
		assertThat(sent("/contents/1/parts")).containsExactly(json(call("keep", arguments)));
		assertRedacts();
	}

	@ParameterizedTest
	@EnumSource
	void rejectedCallBeforeTheAcceptedOne(Delivery delivery) {
		String rejected = call("pay", "{'card':'CARD','number':CARD,'note':'=/0'}");
		this.gemini.enqueue(Reply.parts(text("{'text':'Charging " + CARD + ". '}"), text(rejected)),
				Reply.parts(text(call("pay", "{'amount':1,'card':'CARD'}"))), Reply.text("Paid."));
		delivery.content(prompt().tools(PAY));
		assertThat(sent("/contents/1/parts")).endsWith(json(rejected)).hasSize((delivery == Delivery.STREAM) ? 2 : 1);
		assertThat(sent("/contents/2").findValuesAsString("error")).singleElement().asString().contains("/amount");
		assertRedacts();
	}

	@ParameterizedTest
	@CsvSource({ "CALL,TOOL", "STREAM,TOOL", "CALL,NATIVE", "STREAM,NATIVE" })
	void typedAnswerThatWasMendedOrFenced(Delivery delivery, OutputMode mode) {
		this.gemini.enqueue((mode == OutputMode.TOOL) ? Reply.parts(text(call("final_answer", "{'number':'CARD'}")))
				: Reply.stream("```json\n{\"number\":", CARD + "}\n```"));
		assertThat(delivery.entity(prompt().advisors(GeminiAdvisorParams.outputMode(mode)), Card.class))
			.isEqualTo(new Card(Long.parseLong(CARD)));
		assertThat(assertRedacts()).containsExactly(Parts.text("{\"number\":****}"));
	}

	@ParameterizedTest
	@EnumSource
	void messageRebuiltWithoutMetadataLosesThoughtsAndCodeAndStaysValid(Delivery delivery) {
		this.gemini.enqueue(Reply.parts(text("{'text':'It is " + CARD + "','thought':true}"),
				text("{'executableCode':{'language':'PYTHON','code':'print(" + CARD + ")'}}"),
				text(call("pay", "{'amount':1,'card':'CARD'}"))), Reply.text("Paid."), Reply.text("ok"));
		delivery.content(prompt().tools(PAY));
		ToolCall call = this.replies.get(0).getToolCalls().get(0);
		assertThat(JsonMemory.write(this.replies.get(0))).contains("It is " + CARD, "print(" + CARD);
		AssistantMessage redacted = AssistantMessage.builder()
			.content("")
			.toolCalls(List.of(new ToolCall(call.id(), call.type(), call.name(), call.arguments().replace(CARD, MASK))))
			.build();
		delivery.content(chat(model()).prompt().messages(new UserMessage("Go"), redacted).user("More").tools(PAY));
		assertThat(this.gemini.lastRequest().rawBody()).contains(MASK).doesNotContain(CARD);
	}

	@ParameterizedTest
	@EnumSource
	void finalAnswerKeepsNoRejectedAttempt(Delivery delivery) {
		this.gemini.enqueue(Reply.parts(text(call("pay", "{'card':'CARD'}"))), Reply.text("How much?"),
				Reply.text("ok"));
		delivery.content(prompt().tools(PAY));
		assertThat(this.gemini.lastRequest().rawBody()).contains(CARD);
		assertThat(this.replies).singleElement().asString().doesNotContain(CARD, "Not run");
		delivery.content(prompt().tools(PAY));
		assertThat(sent("/contents")).hasSize(3);
		assertThat(sent("/contents/1").findValues("thoughtSignature")).hasSize(1);
	}

	@ParameterizedTest
	@EnumSource
	void generatedImageIsStoredOnceAndGoesBackSigned(Delivery delivery) {
		String image = "{'inlineData':{'mimeType':'image/png','data':'AQIDBAUG'},'thoughtSignature':'aW1n'}";
		this.gemini.enqueue(Reply.parts(text("{'text':'Here'}"), text(image)), Reply.text("ok"));
		delivery.content(prompt());
		AssistantMessage reply = this.replies.get(0);
		assertThat(StringUtils.countOccurrencesOf(reply.getMetadata().toString(), "AQIDBAUG") + reply.getMedia().size())
			.isOne();
		chat(model()).prompt().messages(new UserMessage("Go"), reply).user("More").call().content();
		assertThat(sent("/contents/1/parts")).containsExactly(json("{'text':'Here'}"), json(image));
	}

	@Test
	void lastChunkWithoutTheTextBeforeItKeepsItsCallsSignatures() {
		String early = call("final_answer", "{'number':1}");
		String pay = "{'functionCall':{'id':'c2','name':'pay','args':{'amount':1}}}";
		this.gemini.enqueue(Reply.parts(text("{'text':'One moment. '}"), text(early), text(pay)),
				Reply.call("final_answer", "{\"number\":1}"), Reply.text("ok"));
		prompt().tools(PAY).advisors(GeminiAdvisorParams.outputMode(OutputMode.TOOL)).call().entity(Card.class);
		AssistantMessage paused = AssistantMessage.builder()
			.content("")
			.toolCalls(this.replies.get(0).getToolCalls())
			.properties(this.replies.get(0).getMetadata())
			.build();
		chat(model()).prompt().messages(new UserMessage("Go"), paused, this.stored.get("1").get(2)).call().content();
		assertThat(sent("/contents/1/parts")).containsExactly(json(early), json(pay));
	}

	record Card(long number) {
	}

}
