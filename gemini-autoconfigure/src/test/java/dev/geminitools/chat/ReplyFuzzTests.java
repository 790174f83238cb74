package dev.geminitools.chat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import net.jqwik.api.statistics.Statistics;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.retry.NonTransientAiException;
import org.springframework.ai.retry.TransientAiException;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * Whatever a server answers, the result is a response or a typed exception.
 */
class ReplyFuzzTests {

	private static final JsonNode REPLY = AbstractGeminiTests
		.json("""
				{'responseId':'r','modelVersion':'m','promptFeedback':{'safetyRatings':[{'category':'C','blocked':false}]},
				'usageMetadata':{'promptTokenCount':1,'totalTokenCount':2,'trafficType':'ON_DEMAND','promptTokensDetails':[{'modality':'TEXT','tokenCount':1}]},
				'candidates':[{'index':0,'finishReason':'STOP','content':{'role':'model','parts':[{'text':'Hmm','thought':true},{'text':'天气 ok','thoughtSignature':'c2ln'},
				{'inlineData':{'mimeType':'image/png','data':'AQID'}},{'fileData':{'mimeType':'image/png','fileUri':'https://example.com/b'}},{'toolCall':{'id':'s','args':{'queries':['q']}}},
				{'toolResponse':{'id':'s','response':{'search_suggestions':'s'}}},{'executableCode':{'code':'1'}},{'codeExecutionResult':{'output':'1'}},
				{'functionCall':{'id':'c','name':'weather','args':{'city':'Oslo'}}}]},'urlContextMetadata':{'urlMetadata':[{'retrievedUrl':'u'}]},
				'groundingMetadata':{'webSearchQueries':['q'],'groundingChunks':[{'web':{'uri':'u'}}],
				'groundingSupports':[{'segment':{'partIndex':1,'startIndex':3,'endIndex':6,'text':'气'},'groundingChunkIndices':[0]}]}}]}""");

	private static final JsonNode ODD_VALUES = AbstractGeminiTests.json(
			"[null,true,-1,1,2147483647,1e400,99999999999999999999,0.5,'','*/*','\\ud800',[],[null],[[1]],{},{'text':1},{'a':{}}]");

	private static MockGeminiServer gemini;

	private static List<ChatClient> chats;

	@BeforeContainer
	static void start() {
		gemini = MockGeminiServer.start();
		chats = Stream
			.of(GeminiClients.build(AbstractGeminiTests.developerApi(gemini)),
					AbstractGeminiTests.developerApi(gemini).build())
			.map((client) -> ChatClient.create(AbstractGeminiTests.model(client, AbstractGeminiTests.GEMINI_3).build()))
			.toList();
	}

	@AfterContainer
	static void stop() {
		gemini.close();
	}

	@Property(seed = "1", tries = 800, shrinking = ShrinkingMode.OFF)
	void damagedReply(@ForAll Random random, @ForAll Delivery delivery) {
		JsonNode reply = REPLY.deepCopy();
		for (int faults = 1 + random.nextInt(3); faults > 0; faults--) {
			damage(reply, random);
		}
		String body = Json.MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(reply);
		gemini.reset();
		gemini.enqueue(Reply.json((random.nextInt(20) != 0) ? body : body.substring(0, random.nextInt(body.length()))),
				Reply.text("ok"));
		Throwable failure = catchThrowable(() -> GeminiResponse
			.from(delivery.lastResponse(chats.get(random.nextInt(2)).prompt("Go").tools(RecordingTool.weather()))));
		Statistics.collect(failure == null);
		Statistics.coverage((coverage) -> coverage.check(true).percentage((share) -> share > 30 && share < 95));
		if (failure != null) {
			// A request exception would blame the application for the server's fault.
			assertThat(failure).as(body)
				.isInstanceOfAny(TransientAiException.class, NonTransientAiException.class)
				.isNotInstanceOf(GeminiRequestException.class);
		}
	}

	@Example
	void nestingDoesNotOverflowTheStack() {
		for (int depth : new int[] { 480, 490, 492, 493, 494, 100_000 }) {
			gemini.reset();
			gemini.enqueue(Reply.json(AbstractGeminiTests.text(
					"{'candidates':[{'finishReason':'STOP','content':{'parts':[{'functionCall':{'name':'weather','args':{'city':'Oslo','x':"
							+ "[".repeat(depth) + "]".repeat(depth) + "}}}]}}]}")),
					Reply.text("ok"));
			Throwable failure = catchThrowable(
					() -> chats.get(0).prompt("Go").tools(RecordingTool.weather()).call().content());
			assertThat(failure).as("depth %d", depth)
				.satisfiesAnyOf((none) -> assertThat(none).isNull(),
						(typed) -> assertThat(typed).isInstanceOf(NonTransientAiException.class));
		}
	}

	private static void damage(JsonNode root, Random random) {
		List<JsonNode> containers = new ArrayList<>();
		collect(root, containers);
		JsonNode parent = containers.get(random.nextInt(containers.size()));
		JsonNode odd = ODD_VALUES.get(random.nextInt(ODD_VALUES.size())).deepCopy();
		if (parent instanceof ObjectNode object) {
			String name = List.copyOf(object.propertyNames()).get(random.nextInt(object.size()));
			if (random.nextInt(4) == 0) {
				object.remove(name);
			}
			else {
				object.set(name, odd);
			}
		}
		else {
			((ArrayNode) parent).set(random.nextInt(parent.size()), odd);
		}
	}

	private static void collect(JsonNode node, List<JsonNode> containers) {
		if (!node.isEmpty()) {
			containers.add(node);
			node.forEach((child) -> collect(child, containers));
		}
	}

}
