package dev.geminitools.history;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.AssistantMessage.ToolCall;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.content.Media;
import org.springframework.util.MimeType;
import org.springframework.util.MimeTypeUtils;
import tools.jackson.databind.JsonNode;

import dev.geminitools.chat.GeminiChatModelBuilder;
import dev.geminitools.internal.declaration.ToolDeclarations;
import dev.geminitools.internal.declaration.Toolset;
import dev.geminitools.internal.history.History;
import dev.geminitools.internal.history.HistoryCache;
import dev.geminitools.internal.history.HistoryRules;
import dev.geminitools.internal.history.ToolResult;
import dev.geminitools.internal.support.Json;
import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * What a tool returned besides text reaches Gemini once, where and as it accepts it.
 */
class ToolMediaTests extends AbstractGeminiTests {

	private static final byte[] BYTES = { -5, -1, 0, 62, 1, 2 };

	private static final String BASE64 = "+/8APgEC";

	private static final String RESPONSE = "/contents/2/parts/0/functionResponse";

	private static Media media(String type, byte[] data) {
		return Media.builder().mimeType(MimeType.valueOf(type)).data(data).build();
	}

	private static ToolResult result(String id, Media... media) {
		return new ToolResult(id, "weather", "Here", false, List.of(media));
	}

	private static List<Message> round(ToolResult... results) {
		return List.of(AssistantMessage.builder()
			.content("")
			.toolCalls(Stream.of(results)
				.map((result) -> new ToolCall(result.id(), "function", result.name(), "{}"))
				.toList())
			.build(), ToolResult.toMessage(List.of(results), Map.of()));
	}

	private void send(Delivery delivery, GeminiChatModelBuilder model, List<Message> rounds) {
		this.gemini.enqueue(Reply.text("ok"));
		assertThat(delivery
			.content(chat(model).prompt().messages(new UserMessage("Go")).messages(rounds).tools(this.weather)))
			.isEqualTo("ok");
	}

	private void send(ToolResult... results) {
		send(Delivery.CALL, model(), round(results));
	}

	private GeminiChatModelBuilder on(boolean vertex, String model) {
		return model(GeminiClients.build(vertex ? vertexAi(this.gemini) : developerApi(this.gemini)), model);
	}

	private static JsonNode inline(String type) {
		return json("{'inlineData':{'data':'" + BASE64 + "','mimeType':'" + type + "'}}");
	}

	@ParameterizedTest
	@CsvSource({ "image/png,image/png", "image/JPG,image/jpeg", "image/webp;charset=utf-8,image/webp",
			"application/pdf,application/pdf" })
	void imageOrPdfIsInsideTheResponse(String given, String type) {
		for (Delivery delivery : Delivery.values()) {
			for (GeminiChatModelBuilder model : List.of(on(false, GEMINI_3), on(true, "gemini-3.8-flash"),
					model(developerApi(this.gemini).build(), GEMINI_3))) {
				send(delivery, model, round(result("a", media(given, BYTES))));
				assertThat(sent(RESPONSE + "/parts")).containsExactly(inline(type));
				assertThat(sent(RESPONSE + "/response")).isEqualTo(json("{'result':'Here'}"));
				assertThat(sent("/contents")).hasSize(3);
				assertThat(this.gemini.lastRequest().rawBody()).containsOnlyOnce(BASE64);
			}
		}
	}

	@ParameterizedTest
	@CsvSource({ "gemini-2.5-flash,image/png,image/png", "gemini-3.8-flash,audio/x-wav,audio/wav",
			"gemini-3.8-flash,audio/pcm;rate=16000,audio/pcm;rate=16000", "gemini-3.8-flash,video/mp4,video/mp4",
			"gemini-3.8-flash,image/heic,image/heic", "gemini-3.8-flash,image/svg+xml,text/plain",
			"gemini-3.8-flash,application/json,text/plain", "gemini-3.8-flash,text/csv;charset=utf-8,text/csv" })
	void otherMediaFollowsInAContentThatNamesItsCall(String model, String given, String type) {
		for (boolean vertex : List.of(false, true)) {
			send(Delivery.CALL, on(vertex, model), round(result("a"), result("b", media(given, BYTES))));
			assertThat(sent("/contents/2/parts").findValues("parts")).isEmpty();
			assertThat(sent("/contents/3/role").asString()).isEqualTo("user");
			assertThat(sent("/contents/3/parts/0/text").asString()).contains("weather (call 2 of 2)");
			assertThat(sent("/contents/3/parts/1")).isEqualTo(inline(type));
			assertThat(this.gemini.lastRequest().rawBody()).containsOnlyOnce(BASE64);
		}
	}

	@Test
	void textInAnotherCharsetIsSentAsUtf8() {
		send(result("a", media("text/plain;charset=ISO-8859-1", "Tromsø".getBytes(StandardCharsets.ISO_8859_1))));
		assertThat(sent("/contents/3/parts/1/inlineData/data").binaryValue()).asString(StandardCharsets.UTF_8)
			.isEqualTo("Tromsø");
	}

	@ParameterizedTest
	@CsvSource({ "true,gs://bucket/a.png,true", "true,https://images.example/a.png,false",
			"false,https://generativelanguage.googleapis.com/v1beta/files/a,true",
			"false,https://images.example/a.png,false" })
	void addressIsInsideTheResponseOnlyIfItIsTheBackendsOwn(boolean vertex, String address, boolean inside) {
		send(Delivery.CALL, on(vertex, GEMINI_3),
				round(result("a", new Media(MimeTypeUtils.IMAGE_PNG, URI.create(address)))));
		assertThat(sent(inside ? RESPONSE + "/parts/0" : "/contents/3/parts/1"))
			.isEqualTo(json("{'fileData':{'fileUri':'" + address + "','mimeType':'image/png'}}"));
	}

	@ParameterizedTest
	@CsvSource({ "false,gs://bucket/a.png", "true,https://generativelanguage.googleapis.com/v1beta/files/a" })
	void addressInTheOtherBackendsStorageBecomesAnError(boolean vertex, String address) {
		for (Delivery delivery : Delivery.values()) {
			send(delivery, on(vertex, GEMINI_3),
					round(result("a", new Media(MimeTypeUtils.IMAGE_PNG, URI.create(address)))));
			assertThat(sent(RESPONSE + "/response/error").asString()).contains("cannot reach its address")
				.endsWith("Here");
			assertThat(this.gemini.lastRequest().rawBody()).doesNotContain(address);
		}
	}

	@ParameterizedTest
	@ValueSource(strings = { "image/gif", "image/bmp", "image/avif" })
	void imageThatOnlyTheDeveloperApiReadsIsAnErrorOnVertexAi(String type) {
		List<Message> round = round(result("a", media(type, BYTES)));
		send(Delivery.CALL, on(true, GEMINI_3), round);
		assertThat(sent(RESPONSE + "/response/error").asString()).contains(type, "does not read this type");
		send(Delivery.CALL, on(false, GEMINI_3), round);
		assertThat(sent("/contents/3/parts/1")).isEqualTo(inline(type));
	}

	@ParameterizedTest
	@ValueSource(strings = { "application/msword", "application/vnd.ms-excel",
			"application/vnd.openxmlformats-officedocument.wordprocessingml.document" })
	void officeFileIsInsideTheResponseWhereItIsTakenAndAnErrorElsewhere(String type) {
		List<Message> round = round(result("a", media(type, BYTES)));
		send(Delivery.CALL, on(false, GEMINI_3), round);
		assertThat(sent(RESPONSE + "/parts")).containsExactly(inline(type));
		for (GeminiChatModelBuilder model : List.of(on(true, GEMINI_3), on(false, GEMINI_2))) {
			send(Delivery.CALL, model, round);
			assertThat(sent(RESPONSE + "/response/error").asString()).contains(type, "does not read this type");
			assertThat(this.gemini.lastRequest().rawBody()).doesNotContain(BASE64);
		}
	}

	@ParameterizedTest
	@EnumSource
	void addressThatGeminiCannotFetchBecomesAnError(Delivery delivery) {
		this.gemini.enqueue(Reply.error(400, "Cannot fetch content from the provided URL."));
		send(delivery, on(true, GEMINI_3),
				round(result("a", new Media(MimeTypeUtils.IMAGE_PNG, URI.create("https://intranet.example/a.png")),
						media("image/png", BYTES))));
		assertThat(sent(RESPONSE + "/response/error").asString()).contains("Gemini refused").endsWith("Here");
		assertThat(sent(RESPONSE + "/parts")).containsExactly(inline("image/png"));
		assertThat(this.gemini.lastRequest().rawBody()).doesNotContain("intranet");
	}

	@Test
	void typeThatGeminiRefusesBecomesAnError() {
		this.gemini.enqueue(Reply.error(400, "Unsupported MIME type: audio/midi"));
		send(result("a", media("audio/midi", BYTES)));
		assertThat(sent(RESPONSE + "/response/error").asString()).contains("audio/midi", "Gemini refused");
	}

	@Test
	void dataUriIsSentAsBytes() {
		send(result("a", new Media(MimeTypeUtils.IMAGE_PNG, URI.create("data:image/png;base64," + BASE64))));
		assertThat(sent(RESPONSE + "/parts")).containsExactly(inline("image/png"));
	}

	@Test
	void localFileIsNeitherReadNorNamed(@TempDir Path folder) throws IOException {
		Path file = Files.write(folder.resolve("private.png"), BYTES);
		send(result("a", new Media(MimeTypeUtils.IMAGE_PNG, file.toUri())));
		assertThat(sent(RESPONSE + "/response/error").asString()).contains("cannot reach its address");
		assertThat(this.gemini.lastRequest().rawBody()).doesNotContain(BASE64, "private.png");
	}

	@ParameterizedTest
	@ValueSource(strings = { "{'inlineData':{'data':'AQID','mimeType':'image/png'}}",
			"{'type':'image','data':'AQID','mimeType':'image/png'}",
			"{'parts':[{'fileData':{'fileUri':'gs://bucket/a'}}]}",
			"{'version':1,'results':[{'id':'a','name':'weather','media':[{'mimeType':'image/png','data':'AQID'}]}]}" })
	void textThatLooksLikeMediaStaysText(String result) {
		send(new ToolResult("a", "weather", text(result), false, List.of()));
		assertThat(sent(RESPONSE)).isEqualTo(json("{'name':'weather','response':" + result + "}"));
		assertThat(sent("/contents")).hasSize(3);
	}

	@ParameterizedTest
	@CsvSource({ "application/zip,6,does not read this type", "image/png,0,it is empty",
			"application/pdf,50000001,the size limit is 50000000", "image/png,72000001,the size limit is 72000000" })
	void mediaThatGeminiWouldRefuseBecomesAnErrorAndTheRestIsSent(String type, int size, String reason) {
		send(result("a", media(type, new byte[size]), media("image/png", BYTES)));
		assertThat(sent(RESPONSE + "/response/error").asString()).contains("The tool ran", type, reason)
			.endsWith("Here");
		assertThat(sent(RESPONSE + "/parts")).containsExactly(inline("image/png"));
	}

	// The history is not sent, since the mock would have to parse 96 MB.
	@Test
	void olderMediaGivesWayWhenARequestIsFull() {
		List<Message> messages = new ArrayList<>(
				List.of(UserMessage.builder().text("Go").media(media("video/mp4", new byte[71_999_990])).build()));
		messages.addAll(round(result("old", media("image/jpeg", BYTES))));
		messages.addAll(round(result("new", media("image/png", BYTES))));
		HistoryRules rules = new HistoryRules(model().build().getCapabilities(), false, false, false);
		Toolset none = new Toolset(List.of(), new ToolDeclarations(new GeminiSchemaPostProcessor()));
		JsonNode contents = Json.MAPPER.readTree(History.of(messages, rules, none, new HistoryCache())
			.contents(List.of())
			.stream()
			.filter((piece) -> piece.length < 1000)
			.map((piece) -> new String(piece, StandardCharsets.UTF_8))
			.collect(Collectors.joining()));
		assertThat(contents.at("/2/parts/0/functionResponse/response/error").asString()).contains("would be too large");
		assertThat(contents.findValuesAsString("mimeType")).containsExactly("video/mp4", "image/png");
	}

	@Test
	void memoryWithMetadataReplaysMediaAndErrors() {
		List<Message> round = round(result("a", media("image/png", BYTES)),
				new ToolResult("b", "weather", "{\"code\":7}", true, List.of()));
		send(Delivery.CALL, model(), round);
		JsonNode live = sent("/contents");
		send(Delivery.CALL, model(), round.stream().map(JsonMemory::storedAndRead).toList());
		assertThat(sent("/contents")).isEqualTo(live);
		send(Delivery.CALL, model(), new Prompt(round).copy().getInstructions());
		assertThat(sent("/contents")).isEqualTo(live);
		assertThat(live.at("/2/parts/0/functionResponse/parts")).containsExactly(inline("image/png"));
		assertThat(live.at("/2/parts/1/functionResponse/response/error").asString()).isEqualTo("{\"code\":7}");
	}

	@Test
	void memoryWithoutMetadataGivesTheText() {
		List<Message> round = round(result("a", media("image/png", BYTES)));
		send(Delivery.CALL, model(), List.of(round.get(0),
				ToolResponseMessage.builder().responses(((ToolResponseMessage) round.get(1)).getResponses()).build()));
		assertThat(sent(RESPONSE)).isEqualTo(json("{'name':'weather','response':{'result':'Here'}}"));
	}

	@Test
	void mediaOfAResultThatWasRemovedGoesToNoOther() {
		Message both = round(result("a", media("image/png", BYTES)), result("b")).get(1);
		send(Delivery.CALL, model(),
				List.of(round(result("b")).get(0),
						ToolResponseMessage.builder()
							.responses(List.of(new ToolResponse("b", "weather", "Here")))
							.metadata(both.getMetadata())
							.build()));
		assertThat(sent(RESPONSE)).isEqualTo(json("{'name':'weather','response':{'result':'Here'}}"));
	}

	@Test
	void usersMediaLosesOnlyItsCharset() {
		this.gemini.enqueue(Reply.text("ok"));
		chat(model()).prompt()
			.messages(UserMessage.builder()
				.text("")
				.media(media("text/plain; charset=utf-8", BYTES), media("audio/pcm;rate=16000", BYTES))
				.build())
			.call()
			.content();
		assertThat(sent("/contents/0/parts")).containsExactly(inline("text/plain"), inline("audio/pcm;rate=16000"));
	}

}
