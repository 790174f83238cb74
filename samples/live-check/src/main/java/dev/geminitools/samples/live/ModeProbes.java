package dev.geminitools.samples.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.util.Assert;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.capability.Capability;
import dev.geminitools.capability.ModelOverride;
import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.chat.GeminiChatModelBuilder;
import dev.geminitools.error.GeminiApiException;
import dev.geminitools.error.GeminiCombinationException;
import dev.geminitools.output.OutputMode;
import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.tool.BuiltinTools;
import dev.geminitools.transport.GeminiClients;

/**
 * The starter's first request for each cell of the output-mode table. For a cell that it
 * refuses, the request that it would send with every combination allowed.
 */
final class ModeProbes {

	private static final List<ModelOverride> ALLOW_ALL = List.of(new ModelOverride("*",
			Map.of(Capability.NATIVE_OUTPUT_WITH_FUNCTION_TOOLS, true, Capability.NATIVE_OUTPUT_WITH_BUILTIN_TOOLS,
					true, Capability.FUNCTION_TOOLS_WITH_BUILTIN_TOOLS, true, Capability.OUTPUT_TOOL_WITH_BUILTIN_TOOLS,
					true)));

	private static final ToolCallback COUNTRY = FunctionToolCallback.builder("country", () -> "Norway")
		.description("The user's country")
		.build();

	private static final List<Offer> OFFERS = List.of(new Offer("no tools", List.of()),
			new Offer("functions", List.of(COUNTRY)), new Offer("built-in", List.of(BuiltinTools.googleSearch())),
			new Offer("functions + built-in", List.of(COUNTRY, BuiltinTools.googleSearch())));

	private ModeProbes() {
	}

	static List<Probe> all(String model) {
		List<Probe> probes = new ArrayList<>();
		try (MockGeminiServer recorder = MockGeminiServer.start();
				Client client = GeminiClients.build(Client.builder()
					.vertexAI(false)
					.apiKey("dummy")
					.httpOptions(HttpOptions.builder().baseUrl(recorder.baseUrl()).build()))) {
			GeminiChatModelBuilder builder = GeminiChatModel.builder(client)
				.options(GoogleGenAiChatOptions.builder().model(model).build());
			for (OutputMode mode : OutputMode.values()) {
				for (Offer offer : OFFERS) {
					boolean sent = send(builder.modelOverrides(List.of()), mode, offer);
					Assert.state(sent || send(builder.modelOverrides(ALLOW_ALL), mode, offer),
							"No flag allows this cell");
					probes.add(new Probe(
							mode.name().toLowerCase(Locale.ROOT) + " + " + offer.name()
									+ (sent ? "" : " (refused by the starter)"),
							model, recorder.lastRequest().rawBody(), null));
				}
			}
		}
		return probes;
	}

	// The recorder has no script, so a request that reaches it ends in a 400.
	private static boolean send(GeminiChatModelBuilder model, OutputMode mode, Offer offer) {
		try {
			ChatClient.create(model.build())
				.prompt("What is the capital of my country?")
				.tools(offer.tools())
				.advisors(GeminiAdvisorParams.outputMode(mode))
				.call()
				.entity(Capital.class);
			return true;
		}
		catch (GeminiApiException | GeminiCombinationException ex) {
			return ex instanceof GeminiApiException;
		}
	}

	record Capital(String city) {
	}

	private record Offer(String name, List<ToolCallback> tools) {
	}

}
