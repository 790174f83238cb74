package dev.geminitools.samples.benchmarks;

import java.io.File;
import java.util.List;
import java.util.stream.Stream;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.springframework.util.Assert;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.schema.ProcessedSchema;

/**
 * Post-processing every real tool's schema once, without any cache.
 *
 * @since 0.1.0
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class CorpusBenchmark {

	static final String DATA_FOLDER = System.getProperty("shared.data", "");

	private final GeminiSchemaPostProcessor processor = new GeminiSchemaPostProcessor();

	private List<String> schemas;

	@Setup
	public void load() {
		File[] servers = new File(DATA_FOLDER, "corpus").listFiles((folder, name) -> name.endsWith(".json"));
		Assert.state(servers != null, () -> DATA_FOLDER + " has no corpus folder");
		this.schemas = Stream.of(servers)
			.flatMap((server) -> JsonMapper.shared().readTree(server).get("tools").valueStream())
			.map((tool) -> tool.get("inputSchema").toString())
			.toList();
	}

	@Benchmark
	public List<ProcessedSchema> corpus() {
		return this.schemas.stream().map(this.processor::processToolSchema).toList();
	}

}
