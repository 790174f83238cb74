package dev.geminitools.chat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.support.Json;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.RecordingTool;
import dev.geminitools.support.SharedData;
import dev.geminitools.support.ValidValues;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Every real tool, through {@code ChatClient} and the strict mock.
 */
class CorpusTests extends AbstractGeminiTests {

	@Test
	void everyToolIsAcceptedAndReceivesExactlyWhatTheModelSent() {
		List<SharedData.CorpusTool> corpus = SharedData.corpus();
		GeminiChatModel model = model().maxCorrections(0).build();
		ChatClient chat = ChatClient.create(model);
		List<String> withoutArguments = new ArrayList<>();
		int unchanged = 0;
		for (SharedData.CorpusTool real : corpus) {
			RecordingTool tool = RecordingTool.of(real.name(), real.schema().toString());
			GeminiChatModel.ToolDescription description = model.describe(tool);
			Optional<JsonNode> arguments = ValidValues.generate(real.schema(), real.name().hashCode());
			this.gemini.reset();
			arguments.ifPresentOrElse(
					(valid) -> this.gemini.enqueue(Reply.call(description.wireName(), valid.toString())),
					() -> withoutArguments.add(real.name()));
			this.gemini.enqueue(Reply.text("Done"));
			assertThat(chat.prompt("Go").tools(tool).call().content()).as(real.name()).isEqualTo("Done");
			assertThat(tool.inputs()).as(real.name())
				.map(Json.MAPPER::readTree)
				.isEqualTo(arguments.map(JsonNode::toString).map(Json.MAPPER::readTree).stream().toList());
			if (description.schema().repairs().isEmpty()) {
				assertThat(this.gemini.lastRequest().rawBody()).as(real.name())
					.contains("\"parametersJsonSchema\":" + real.schema() + "}");
				unchanged++;
			}
		}
		assertThat(corpus).hasSize(1352);
		assertThat(withoutArguments).isEmpty();
		assertThat(unchanged).isEqualTo(1319);
	}

	@Test
	void eachServersToolsAreAcceptedTogether() {
		this.gemini.respondWith((request) -> Reply.text("Done"));
		ChatClient chat = chat(model());
		SharedData.corpus()
			.stream()
			.collect(Collectors.groupingBy(SharedData.CorpusTool::server))
			.forEach((server, tools) -> {
				chat.prompt("Go")
					.tools(tools.stream()
						.map((tool) -> RecordingTool.of(tool.name(), tool.schema().toString()))
						.toList())
					.call()
					.content();
				assertThat(this.gemini.lastRequest()).as(server).offeredTools().hasSameSizeAs(tools);
			});
	}

}
