package dev.geminitools.chat;

import java.util.List;

import com.google.genai.Client;
import com.google.genai.errors.ApiException;
import com.google.genai.types.CreateCachedContentConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;
import tools.jackson.databind.JsonNode;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.error.GeminiCombinationException;
import dev.geminitools.output.OutputMode;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Delivery;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.BuiltinTools;
import dev.geminitools.transport.GeminiClients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * Tools that cached content declares.
 */
@ParameterizedClass
@EnumSource(Delivery.class)
class CachedToolsTests extends AbstractGeminiTests {

	private final Delivery delivery;

	CachedToolsTests(Delivery delivery) {
		this.delivery = delivery;
	}

	private final RecordingTool print = RecordingTool.of("3d print",
			text("{'type':'object','properties':{'n':{'type':'integer','default':null}},'required':['n','ghost']}"));

	private static GoogleGenAiChatOptions.Builder cached() {
		return GoogleGenAiChatOptions.builder().useCachedContent(true).cachedContentName("cachedContents/a");
	}

	private ChatClient.ChatClientRequestSpec askCached() {
		return ask(model().toolsInCache(true)).options(cached());
	}

	@Test
	void toolsAreUndeclaredAndYetCheckedAndRun() {
		String alias = model().build().describe(this.print).wireName();
		this.gemini.enqueue(Reply.call(alias, "{}"), Reply.call(alias, "{\"n\":1}"), Reply.text("ok"));
		assertThat(this.delivery.content(askCached().tools(this.print, BuiltinTools.googleMaps(1, 2)))).isEqualTo("ok");
		assertThat(this.print.inputs()).containsExactly("{\"n\":1}");
		assertThat(this.gemini.requests()).hasSize(3)
			.allSatisfy((request) -> assertThat(request.body().propertyNames()).contains("cachedContent")
				.doesNotContain("tools", "toolConfig"));
	}

	@Test
	void declarationsForTheCacheAreThoseThatARequestWouldSend() {
		Client client = GeminiClients.build(developerApi(this.gemini));
		GeminiChatModel model = model(client, GEMINI_3).toolsInCache(true)
			.builtinTools(List.of(BuiltinTools.codeExecution()))
			.build();
		this.gemini.enqueue(Reply.text("ok"));
		this.delivery.content(ChatClient.create(model).prompt("Go").tools(this.print));
		JsonNode declared = sent("/tools");
		List<ToolCallback> tools = List.of(this.print);
		CreateCachedContentConfig cache = CreateCachedContentConfig.builder().tools(model.toolsForCache(tools)).build();
		// The mock has no caches, but records what it is sent.
		expectScriptToBreak();
		assertThatExceptionOfType(ApiException.class).isThrownBy(() -> client.caches.create(GEMINI_3, cache));
		assertThat(sent("/tools")).isEqualTo(declared);
		assertThat(declared.toString()).contains("\"default\":null", "tool_3d_print_", "codeExecution")
			.doesNotContain("ghost");
	}

	@Test
	void withoutTheSettingTheErrorNamesIt() {
		assertThatExceptionOfType(GeminiCombinationException.class)
			.isThrownBy(() -> this.delivery.content(ask().options(cached()).tools(this.weather)))
			.withMessageContaining("gemini-tools.tools-in-cache: true");
	}

	@Test
	void historyThatStartsWithTheResultOfACachedCallIsLeftAsItIs() {
		this.gemini.enqueue(Reply.text("ok"));
		this.delivery.content(chat(model().toolsInCache(true)).prompt()
			.options(cached())
			.tools(this.weather)
			.messages(ToolResponseMessage.builder()
				.responses(List.of(new ToolResponseMessage.ToolResponse("call_1", "weather", "cold")))
				.build()));
		assertThat(sent("/contents")).isEqualTo(json(
				"[{'role':'user','parts':[{'functionResponse':{'id':'call_1','name':'weather','response':{'result':'cold'}}}]}]"));
	}

	@Test
	void outputInstructionFollowsTheResultOfACachedCall() {
		this.gemini.enqueue(Reply.text("{\"name\":\"Oslo\"}"));
		this.delivery.entity(chat(model().toolsInCache(true)).prompt()
			.options(cached())
			.advisors(GeminiAdvisorParams.outputMode(OutputMode.PROMPTED))
			.messages(ToolResponseMessage.builder()
				.responses(List.of(new ToolResponseMessage.ToolResponse("call_1", "weather", "cold")))
				.build()), City.class);
		assertThat(sent("/contents")).hasSize(2);
		assertThat(sent("/contents/0/parts/0/functionResponse/id").asString("")).isEqualTo("call_1");
		assertThat(sent("/contents/1/parts/0/text").asString()).contains("JSON Schema");
	}

	@Test
	void autoModeAsksNativelyBecauseTheCacheHasNoAnswerFunction() {
		this.gemini.enqueue(CALL_WEATHER, Reply.text("Cold."), Reply.text("{\"name\":\"Oslo\"}"));
		assertThat(this.delivery.entity(
				askCached().tools(this.weather).advisors(GeminiAdvisorParams.outputMode(OutputMode.AUTO)), City.class))
			.isEqualTo(new City("Oslo"));
		assertThat(sent("/generationConfig").has("responseJsonSchema")).isTrue();
	}

	@Test
	void whatOnlyTheCacheCanHoldIsRefused() {
		assertThatExceptionOfType(GeminiCombinationException.class)
			.isThrownBy(() -> this.delivery
				.entity(askCached().advisors(GeminiAdvisorParams.outputMode(OutputMode.TOOL)), City.class))
			.withMessageContaining("output mode tool beside cached content");
		assertThatExceptionOfType(GeminiCombinationException.class)
			.isThrownBy(() -> this.delivery.content(askCached().tools(this.weather)
				.options(cached().toolChoice(
						new GoogleGenAiChatOptions.ToolChoice(GoogleGenAiChatOptions.ToolChoice.Mode.ANY, null)))))
			.withMessageContaining("tool choice beside cached content");
	}

	record City(String name) {
	}

}
