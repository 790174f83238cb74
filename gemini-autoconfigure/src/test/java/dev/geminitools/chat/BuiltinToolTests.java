package dev.geminitools.chat;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.MessageAggregator;
import org.springframework.ai.content.Media;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.util.MimeTypeUtils;

import dev.geminitools.error.GeminiCombinationException;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.BuiltinTool;
import dev.geminitools.tool.BuiltinTools;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.tuple;

class BuiltinToolTests extends AbstractGeminiTests {

	private static final String STORE = "projects/p/locations/global/collections/c/dataStores/d";

	private GeminiChatModelBuilder on(boolean vertex) {
		return model(GeminiClients.build(vertex ? vertexAi(this.gemini) : developerApi(this.gemini)), GEMINI_3);
	}

	static Stream<Arguments> tools() {
		return Stream.of(Arguments.of(BuiltinTools.googleSearch(), false, "{'googleSearch':{}}"),
				Arguments.of(BuiltinTools.urlContext(), false, "{'urlContext':{}}"),
				Arguments.of(BuiltinTools.codeExecution(), true, "{'codeExecution':{}}"),
				Arguments.of(BuiltinTools.googleMaps(), true, "{'googleMaps':{}}"),
				Arguments.of(BuiltinTools.fileSearch("a", "fileSearchStores/b"), false,
						"{'fileSearch':{'fileSearchStoreNames':['fileSearchStores/a','fileSearchStores/b']}}"),
				Arguments.of(BuiltinTools.vertexAiSearch(STORE), true,
						"{'retrieval':{'vertexAiSearch':{'datastore':'" + STORE + "'}}}"));
	}

	@ParameterizedTest
	@MethodSource("tools")
	void builtinToolTravelsBesideFunctionsInEveryRound(BuiltinTool tool, boolean vertex, String entry) {
		for (Delivery delivery : Delivery.values()) {
			this.gemini.enqueue(CALL_WEATHER, Reply.text("ok"));
			delivery.content(ask(on(vertex)).tools(tool, this.weather));
			assertThat(sent("/tools/1")).isEqualTo(json(entry));
			assertThat(this.gemini.lastRequest()).offeredTools().containsExactly("weather");
		}
	}

	@Test
	void requestsMapsLocationReplacesTheConfiguredOne() {
		this.gemini.enqueue(Reply.text("ok"));
		ask(model().builtinTools(List.of(BuiltinTools.googleMaps(1, 2)))).tools(BuiltinTools.googleMaps(59.5, 10.25))
			.call()
			.content();
		assertThat(sent("/tools")).hasSize(1);
		assertThat(sent("/toolConfig/retrievalConfig/latLng")).isEqualTo(json("{'latitude':59.5,'longitude':10.25}"));
	}

	@Test
	void toolThatTheBackendLacksIsRefusedLocally() {
		assertThatExceptionOfType(GeminiCombinationException.class)
			.isThrownBy(() -> ask(on(true)).tools(BuiltinTools.fileSearch("a")).call().content())
			.withMessageContaining("fileSearch on Vertex AI");
		assertThatExceptionOfType(GeminiCombinationException.class)
			.isThrownBy(() -> ask(on(false)).tools(BuiltinTools.vertexAiSearch(STORE)).call().content())
			.withMessageContaining("Vertex AI Search on the Gemini Developer API");
		assertThat(this.gemini.requests()).isEmpty();
	}

	@Test
	void toolsOrASystemMessageBesideCachedContentAreRefusedLocally() {
		GeminiChatModelBuilder cached = model().options(GoogleGenAiChatOptions.builder()
			.model(GEMINI_3)
			.useCachedContent(true)
			.cachedContentName("cachedContents/a")
			.build());
		for (ChatClient.ChatClientRequestSpec request : List.of(ask(cached).tools(this.weather),
				ask(cached).tools(BuiltinTools.googleSearch()), ask(cached).system("Be brief"))) {
			assertThatExceptionOfType(GeminiCombinationException.class).isThrownBy(() -> request.call().content())
				.withMessageContaining("use-cached-content");
		}
		assertThat(this.gemini.requests()).isEmpty();
	}

	@ParameterizedTest
	@EnumSource
	void spansAreJavaOffsets(Delivery delivery) {
		this.gemini.enqueue(Reply.stream("東京 🌧 ", "is wet.")
			.withGrounding(
					text("""
							{'webSearchQueries':['tokyo'],'searchEntryPoint':{'renderedContent':'<div>'},'groundingChunks':[{'web':{'uri':'https://a.example','title':'A'}}],
							'groundingSupports':[{'segment':{'startIndex':12,'endIndex':19},'groundingChunkIndices':[0]}]}""")));
		GeminiResponse response = GeminiResponse.from(delivery.lastResponse(ask().tools(BuiltinTools.googleSearch())));
		GeminiResponse.Source source = new GeminiResponse.Source("web", "A", "https://a.example", "");
		assertThat(response.spans()).containsExactly(new GeminiResponse.Span(6, 13, "is wet.", List.of(source)));
		assertThat(response.sources()).containsExactly(source);
		assertThat(response.queries()).containsExactly("tokyo");
		assertThat(response.searchEntryPoint()).isEqualTo("<div>");
	}

	@ParameterizedTest
	@EnumSource
	void findingsOfEarlierRoundsAreKept(Delivery delivery) {
		this.gemini.enqueue(Reply.json(
				text("""
						{'candidates':[{'finishReason':'STOP','urlContextMetadata':{'urlMetadata':[{'retrievedUrl':'https://a.example','urlRetrievalStatus':'URL_RETRIEVAL_STATUS_ERROR'}]},
						'content':{'role':'model','parts':[{'text':'First. ','thought':true},{'executableCode':{'language':'PYTHON','code':'print(2)'}},
						{'codeExecutionResult':{'outcome':'OUTCOME_OK','output':'2'}},{'functionCall':{'name':'weather','args':{'city':'Oslo'}},'thoughtSignature':'c2ln'}]}}]}""")
					.replace("\n", "")),
				CALL_WEATHER.withSearch("oslo"),
				Reply.thought("Second.").andText("Cold.").withSource("Yr", "https://yr.example"));
		ChatResponse last = delivery.lastResponse(ask().tools(this.weather, BuiltinTools.googleSearch()));
		GeminiResponse response = GeminiResponse.from(last);
		assertThat(response.codeRuns())
			.containsExactly(new GeminiResponse.CodeRun("PYTHON", "print(2)", "OUTCOME_OK", "2"));
		assertThat(response.urls())
			.containsExactly(new GeminiResponse.UrlStatus("https://a.example", "URL_RETRIEVAL_STATUS_ERROR"));
		assertThat(response.queries()).containsExactly("oslo");
		assertThat(response.thoughts()).isEqualTo("First. Second.");
		assertThat(response.spans()).extracting(GeminiResponse.Span::start, GeminiResponse.Span::text)
			.containsExactly(tuple(0, "Cold."));
		assertThat(last.getMetadata().getId()).isNotEmpty();
	}

	@Test
	void thoughtOfAnEarlierRoundIsNoDeltaOfTheAggregatedResponse() {
		this.gemini.enqueue(Reply.thought("Hmm").andCall("weather", "{\"city\":\"Oslo\"}"), Reply.text("Cold."));
		AtomicReference<ChatResponse> whole = new AtomicReference<>();
		new MessageAggregator().aggregate(ask().tools(this.weather).stream().chatResponse(), whole::set)
			.blockLast(Delivery.PATIENCE);
		assertThat(GeminiResponse.from(whole.get()).thoughts()).isEqualTo("Hmm");
		assertThat(GeminiResponse.from(whole.get()).thoughtDelta()).isEmpty();
	}

	@Test
	void thoughtsArriveLiveAndApartFromTheText() {
		this.gemini.enqueue(Reply.thought("Hmm").andText("Hi"));
		List<ChatResponse> chunks = ask().stream().chatResponse().collectList().block(Delivery.PATIENCE);
		assertThat(chunks)
			.map((chunk) -> GeminiResponse.from(chunk).thoughtDelta() + "|" + chunk.getResult().getOutput().getText())
			.containsExactly("Hmm|", "|Hi", "|");
	}

	@Test
	void generatedImageArrivesAsMedia() {
		this.gemini.respondWith((request) -> Reply.parts(text("{'text':'Here'}"),
				text("{'inlineData':{'mimeType':'image/png','data':'AQID'}}")));
		List<Media> streamed = ask().stream()
			.chatResponse()
			.flatMapIterable((chunk) -> chunk.getResult().getOutput().getMedia())
			.collectList()
			.block(Delivery.PATIENCE);
		assertThat(List.of(streamed, ask().call().chatResponse().getResult().getOutput().getMedia()))
			.allSatisfy((media) -> assertThat(media).singleElement().satisfies((image) -> {
				assertThat(image.getMimeType()).isEqualTo(MimeTypeUtils.IMAGE_PNG);
				assertThat(image.getDataAsByteArray()).containsExactly(1, 2, 3);
			}));
	}

}
