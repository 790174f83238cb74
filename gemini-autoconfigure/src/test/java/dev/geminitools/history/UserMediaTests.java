package dev.geminitools.history;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.content.Media;
import org.springframework.core.io.FileSystemResource;
import org.springframework.util.MimeType;
import org.springframework.util.MimeTypeUtils;

import dev.geminitools.error.GeminiRequestException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * A user's media and empty prompts reach Gemini in a form that it takes, or are refused
 * before they are sent.
 */
class UserMediaTests extends AbstractGeminiTests {

	private static final String PNG = "iVBORw0KGgo+/w==";

	private static Media media(String type, String data) {
		return Media.builder().mimeType(MimeType.valueOf(type)).data(data).build();
	}

	private static Media media(String type, byte[] data) {
		return Media.builder().mimeType(MimeType.valueOf(type)).data(data).build();
	}

	private ChatClient.ChatClientRequestSpec prompt(boolean vertex) {
		return chat(model(GeminiClients.build(vertex ? vertexAi(this.gemini) : developerApi(this.gemini)),
				"gemini-3.8-flash"))
			.prompt();
	}

	private ChatClient.ChatClientRequestSpec show(boolean vertex, Media... media) {
		return prompt(vertex).user((user) -> user.text("Look").media(media));
	}

	private void assertSentAs(Media media, String part) {
		for (Delivery delivery : Delivery.values()) {
			for (boolean vertex : List.of(false, true)) {
				this.gemini.enqueue(Reply.text("ok"));
				delivery.content(show(vertex, media));
				assertThat(sent("/contents/0/parts/1")).isEqualTo(json(part));
			}
		}
	}

	private void assertRefused(boolean vertex, Media media, String... reason) {
		for (Delivery delivery : Delivery.values()) {
			assertThatExceptionOfType(GeminiRequestException.class)
				.isThrownBy(() -> delivery.content(show(vertex, media)))
				.withMessageContainingAll(reason);
		}
		assertThat(this.gemini.requests()).isEmpty();
	}

	@ParameterizedTest
	@CsvSource({ "image/jpg,AQID,image/jpeg", "IMAGE/JPG;name=a,AQID,image/jpeg", "audio/x-wav,AQID,audio/wav",
			"application/json,AQID,text/plain", "image/svg+xml,AQID,text/plain", "image/*," + PNG + ",image/png",
			"application/octet-stream,/9j/4AAQ,image/jpeg", "application/octet-stream,JVBERi0x,application/pdf",
			"*/*,UklGRgoKCgpXRUJQ,image/webp" })
	void typeIsSpelledAsGeminiDoes(String given, String data, String type) {
		assertSentAs(media(given, Base64.getDecoder().decode(data)),
				"{'inlineData':{'data':'" + data + "','mimeType':'" + type + "'}}");
	}

	@ParameterizedTest
	@ValueSource(strings = { PNG, "data:image/png;base64," + PNG, "iVBORw0K\r\nGgo+/w==\n", "iVBORw0KGgo-_w" })
	void base64IsSentAsBytes(String data) {
		assertSentAs(media("image/png", data), "{'inlineData':{'data':'" + PNG + "','mimeType':'image/png'}}");
	}

	@Test
	void longBase64OfAnyTypeIsSentAsBytes() {
		String data = "AQID".repeat(100);
		assertSentAs(media("audio/mp3", data), "{'inlineData':{'data':'" + data + "','mimeType':'audio/mp3'}}");
	}

	@Test
	void addressGivesItsTypeWhereNoneIsStated() {
		assertSentAs(media("image/*", "https://images.example/a.jpg?v=1.2"),
				"{'fileData':{'fileUri':'https://images.example/a.jpg?v=1.2','mimeType':'image/jpeg'}}");
	}

	@Test
	void nameOfAnUploadedFileBecomesItsAddress() {
		this.gemini.enqueue(Reply.text("ok"));
		show(false, media("video/mp4", "files/abc123")).call().content();
		assertThat(sent("/contents/0/parts/1/fileData/fileUri").asString())
			.isEqualTo("https://generativelanguage.googleapis.com/v1beta/files/abc123");
	}

	@Test
	void unknownTypeIsLeftToGemini() {
		this.gemini.enqueue(Reply.text("ok"));
		show(false, media("model/gltf-binary", new byte[3])).call().content();
		assertThat(sent("/contents/0/parts/1/inlineData/mimeType").asString()).isEqualTo("model/gltf-binary");
	}

	@ParameterizedTest
	@CsvSource({ "false,gs://bucket/a.png,Files API", "false,/tmp/photos/cat1,Resource",
			"false,classpath:a.png,Resource", "true,https://generativelanguage.googleapis.com/v1beta/files/a,gs://",
			"true,'data:image/png;base64,?',base64" })
	void addressThatTheBackendCannotReachIsRefused(boolean vertex, String address, String remedy) {
		assertRefused(vertex, media("image/png", address), "image/png", "cannot reach its address", remedy);
	}

	@Test
	void localFileIsReadOnlyAsAResource(@TempDir Path folder) throws IOException {
		Path file = Files.write(folder.resolve("a.png"), Base64.getDecoder().decode(PNG));
		assertRefused(false, new Media(MimeTypeUtils.IMAGE_PNG, file.toUri()), "Resource");
		assertSentAs(new Media(MimeTypeUtils.IMAGE_PNG, new FileSystemResource(file)),
				"{'inlineData':{'data':'" + PNG + "','mimeType':'image/png'}}");
	}

	@ParameterizedTest
	@CsvSource({ "image/png,0,no bytes", "application/pdf,52428801,PDFs of up to 52428800",
			"video/mp4,78643203,takes 104857600" })
	void sizeThatGeminiRefusesIsRefusedBeforeItIsSent(String type, int size, String reason) {
		assertRefused(false, media(type, new byte[size]), reason);
	}

	@Test
	void textAndMediaOfAllMessagesCountTogether() {
		Message video = UserMessage.builder().text("Look").media(media("video/mp4", new byte[39_000_000])).build();
		assertThatExceptionOfType(GeminiRequestException.class)
			.isThrownBy(() -> prompt(false).system("a".repeat(500_000))
				.messages(video, new AssistantMessage("a".repeat(500_000)), video)
				.call()
				.content())
			.withMessageContainingAll("takes 104857600", "Files API");
		assertThat(this.gemini.requests()).isEmpty();
	}

	@ParameterizedTest
	@EnumSource
	void systemMessageAloneIsAValidRequestOnVertexAi(Delivery delivery) {
		this.gemini.enqueue(Reply.text("A joke"));
		assertThat(delivery.content(prompt(true).system("Tell a joke"))).isEqualTo("A joke");
		assertThat(sent("/contents"))
			.isEqualTo(json("[{'parts':[{'text':'Follow your instructions.'}],'role':'user'}]"));
	}

	@Test
	void emptyMessagesAreAValidRequestOnVertexAi() {
		this.gemini.respondWith((request) -> Reply.text("ok"));
		UserMessage empty = new UserMessage("");
		prompt(true).messages(empty, new AssistantMessage("Yes?"), empty).call().content();
		assertThat(sent("/contents").findValuesAsString("text")).containsExactly("(This message is empty.)", "Yes?",
				"(This message is empty.)");
		prompt(true).messages(new AssistantMessage("")).call().content();
		assertThat(sent("/contents").findValuesAsString("text")).containsExactly("(This message is empty.)");
	}

}
