package dev.geminitools.support;

import java.io.File;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

import org.junit.jupiter.api.Assumptions;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads the data folder named by {@code -Dshared.data}, and skips the test without it.
 */
public final class SharedData {

	private static final JsonMapper MAPPER = JsonMapper.builder()
		.enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
		.build();

	private SharedData() {
	}

	/**
	 * Return the files of one folder by name, in name order.
	 * @param folder corpus, recordings or json-schema-suite
	 * @return the parsed files
	 */
	public static Map<String, JsonNode> read(String folder) {
		String root = System.getProperty("shared.data", "");
		Assumptions.assumeFalse(root.isBlank(), "Needs -Dshared.data=<folder with " + folder + "/>");
		File[] files = new File(root, folder).listFiles((parent, name) -> name.endsWith(".json"));
		if (files == null) {
			throw new IllegalStateException("-Dshared.data=" + root + " has no " + folder + " folder");
		}
		Arrays.sort(files);
		Map<String, JsonNode> parsed = new LinkedHashMap<>();
		for (File file : files) {
			parsed.put(file.getName().replace(".json", ""), MAPPER.readTree(file));
		}
		return parsed;
	}

	public static List<CorpusTool> corpus() {
		return read("corpus").entrySet()
			.stream()
			.flatMap((server) -> server.getValue()
				.get("tools")
				.valueStream()
				.map((tool) -> new CorpusTool(server.getKey(), tool.get("name").asString(),
						tool.path("description").asString(""), tool.get("inputSchema"))))
			.toList();
	}

	public record CorpusTool(String server, String name, String description, JsonNode schema) {
	}

}
