package dev.geminitools.history;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.content.Media;
import org.springframework.util.MimeTypeUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.internal.history.ToolResult;
import dev.geminitools.internal.support.Json;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

/**
 * However a stored value is damaged, the conversation goes on with the message's own text
 * and calls, in a request that the strict mock accepts.
 */
class DamagedMetadataTests extends AbstractGeminiTests {

	private static final List<JsonNode> DAMAGE = List
		.copyOf(json("[null,true,0,-1,3,2147483647,1e40,'','?','=/9',[],[null],{},{'text':null}]").values());

	private static final int SAMPLES = 400;

	@ParameterizedTest
	@ValueSource(strings = { "today", "27217fd/spring-ai-2.0-call", "c89723e/spring-ai-2.1-stream" })
	void damagedValueIsIgnored(String writer) {
		List<Message> messages = "today".equals(writer) ? converse()
				: StoredFormatTests.messagesOf(StoredFormatTests.released(writer));
		ChatModel model = model().build();
		this.gemini.respondWith((request) -> Reply.text("ok"));
		List<Runnable> cases = new ArrayList<>();
		for (Message message : messages) {
			for (String key : List.of("geminiTurn", "geminiFindings", "geminiToolResults")) {
				if (message.getMetadata().get(key) instanceof String stored) {
					damaged(Json.MAPPER.readTree(stored)).forEach((value) -> cases.add(() -> {
						message.getMetadata().put(key, value.toString());
						assertThatCode(() -> assertGoesOn(model, messages)).as("%s: %s", key, value)
							.doesNotThrowAnyException();
						message.getMetadata().put(key, stored);
					}));
				}
			}
		}
		assertThat(cases).hasSizeGreaterThan(SAMPLES);
		Collections.shuffle(cases, new Random(1));
		cases.stream().limit(SAMPLES).forEach(Runnable::run);
	}

	private void assertGoesOn(ChatModel model, List<Message> messages) {
		int before = this.gemini.requests().size();
		model.call(new Prompt(Stream.concat(messages.stream(), Stream.of(new UserMessage("Thanks"))).toList()));
		assertThat(this.gemini.requests()).hasSize(before + 1);
		assertThat(sent("/contents").findValues("celsius")).hasSize(2);
		assertThat(this.gemini.lastRequest().rawBody()).contains("Looking. ", "Cold.", "Thanks");
		messages.stream()
			.filter(AssistantMessage.class::isInstance)
			.map(LoopFindingsTests::findingsOf)
			.forEach((found) -> {
				assertThat(found.thoughts()).isNotNull();
				assertThat(
						List.of(found.sources(), found.spans(), found.queries(), found.citations(), found.codeRuns()))
					.allSatisfy((list) -> assertThat(list).doesNotContainNull());
			});
	}

	// The value with one node, at any depth, removed or replaced.
	private static List<JsonNode> damaged(JsonNode value) {
		List<JsonNode> all = new ArrayList<>(DAMAGE);
		if (value instanceof ObjectNode object) {
			object.forEachEntry((name, member) -> {
				all.add(object.deepCopy().without(name));
				damaged(member).forEach((other) -> all.add(object.deepCopy().set(name, other)));
			});
		}
		else if (value instanceof ArrayNode array) {
			IntStream.range(0, array.size()).forEach((index) -> {
				ArrayNode shorter = array.deepCopy();
				shorter.remove(index);
				all.add(shorter);
				damaged(array.get(index)).forEach((other) -> all.add(array.deepCopy().set(index, other)));
			});
		}
		return all;
	}

	private List<Message> converse() {
		this.gemini.enqueue(
				Reply.thought("First. ")
					.andText("Looking. ")
					.andCall("weather", "{\"city\":\"Oslo\"}")
					.withSearch("oslo"),
				Reply.call("weather", "{\"town\":\"Rome\"}"), Reply.call("weather", "{\"city\":\"Rome\"}"),
				Reply
					.parts(text("{'text':'Cold.'}"), text("{'inlineData':{'mimeType':'image/png','data':'AQID'}}"),
							text("{'text':'','thoughtSignature':'ZW5k'}"))
					.withCitation("https://a.example", 0, 5),
				Reply.call("final_answer", "{\"number\":\"1\"}"));
		ChatMemory memory = MessageWindowChatMemory.builder().build();
		ChatClient chat = ChatClient.builder(model().build())
			.defaultTools(this.weather)
			.defaultAdvisors(MessageChatMemoryAdvisor.builder(memory).order(0).build())
			.defaultAdvisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, "1"))
			.build();
		chat.prompt("Weather?").call().content();
		chat.prompt("Card?")
			.advisors(GeminiAdvisorParams.outputMode(OutputMode.TOOL))
			.call()
			.entity(RedactionTests.Card.class);
		List<Message> messages = new ArrayList<>(memory.get("1"));
		ToolResult result = ToolResult.from((ToolResponseMessage) messages.get(2)).get(0);
		Media map = Media.builder().mimeType(MimeTypeUtils.IMAGE_PNG).data(new byte[3]).build();
		messages.set(2,
				JsonMemory.storedAndRead(ToolResult.toMessage(
						List.of(new ToolResult(result.id(), result.name(), result.text(), false, List.of(map))),
						Map.of())));
		return messages;
	}

}
