package dev.geminitools.autoconfigure;

import java.util.Arrays;
import java.util.stream.Collectors;

import dev.geminitools.capability.Capability;

/**
 * Shows how a setting is written.
 */
final class SettingForms {

	static final String CONNECTION = """
			Write one of these:

			spring.ai.google.genai:
			  api-key: ${GEMINI_API_KEY}

			spring.ai.google.genai:
			  vertex-ai: true
			  project-id: my-project
			  location: global""";

	private static final String MODELS = """
			Write a list, with a pattern and any flags in each entry:

			gemini-tools:
			  models:
			    - match: gemini-2.5-*
			      native-output-with-function-tools: false

			The flags are\s"""
			+ Arrays.stream(Capability.values()).map(Capability::propertyName).collect(Collectors.joining(", ")) + ".";

	private static final String BUILTIN = """
			Write the tools that you need in this form:

			gemini-tools:
			  builtin:
			    google-search.enabled: true
			    url-context.enabled: true
			    code-execution.enabled: true
			    google-maps: {enabled: true, latitude: 59.91, longitude: 10.75}
			    file-search: {enabled: true, stores: [fileSearchStores/handbook-123]}
			    vertex-ai-search:
			      enabled: true
			      resource: projects/<project>/locations/<location>/collections/<collection>/dataStores/<id>""";

	private static final String EXECUTION = """
			Write a list, with a pattern and its settings in each entry:

			gemini-tools:
			  execution:
			    - match: "*"
			      timeout: 30s
			      max-result: 100000    # characters
			    - match: "lookup*"
			      parallel: true""";

	static final String GENERATION = """
			Write the options that you need in this form. The others are under spring.ai.google.genai.chat.

			gemini-tools:
			  generation:
			    seed: 42
			    media-resolution: low    # or medium, high
			    response-modalities: [text, image]    # or audio
			    thinking-level: xhigh    # or minimal, low, medium, high""";

	private static final String HEADERS = """
			Write a map of names to values:

			gemini-tools:
			  headers:
			    X-Gateway-Key: ${GATEWAY_KEY}""";

	private static final String ALL = """
			The settings have this form. The key and the model are under spring.ai.google.genai.

			gemini-tools:
			  enabled: true
			  include: [weather, "flight*"]
			  builtin.google-search.enabled: false
			  models: []
			  generation.seed: 42
			  output:
			    mode: prompted    # or auto, native, tool
			    validate: true
			  validate-arguments: true
			  max-corrections: 2
			  schema.max-depth: 15
			  base-url: https://gateway.example.com
			  timeout: 5m
			  max-retry-wait: 90s
			  fallback-models: [gemini-3.6-flash]
			  tools-in-cache: false
			  execution: []
			  budget: {tokens: 200000, requests: 20}    # leave out for no limit
			  approvals:
			    store: memory    # or jdbc
			    time-to-live: 7d
			    initialize-schema: embedded    # or always, never
			  headers: {}""";

	private SettingForms() {
	}

	// The setting's name is given without "gemini-tools.".
	static String of(String setting) {
		if (setting.startsWith("models")) {
			return MODELS;
		}
		if (setting.startsWith("execution")) {
			return EXECUTION;
		}
		if (setting.startsWith("generation")) {
			return GENERATION;
		}
		if (setting.startsWith("headers")) {
			return HEADERS;
		}
		return setting.startsWith("builtin") ? BUILTIN : ALL;
	}

}
