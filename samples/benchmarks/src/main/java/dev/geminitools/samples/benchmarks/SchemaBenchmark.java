package dev.geminitools.samples.benchmarks;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.schema.ProcessedSchema;

/**
 * Post-processing one schema without any cache: two shapes at the size of the largest
 * real one, ten times that, and near the limit.
 *
 * @since 0.1.0
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class SchemaBenchmark {

	@Param({ "wide-49KB", "wide-490KB", "wide-1900KB", "dense-49KB", "dense-490KB", "dense-1900KB" })
	public String amount;

	private final GeminiSchemaPostProcessor processor = new GeminiSchemaPostProcessor();

	private String schema;

	@Setup
	public void generate() {
		int size = 1000 * Integer.parseInt(this.amount.replaceAll("\\D", ""));
		this.schema = this.amount.startsWith("wide") ? wide(size) : dense(size);
	}

	@Benchmark
	public ProcessedSchema schema() {
		return this.processor.processToolSchema(this.schema);
	}

	// Every property needs a repair.
	private static String wide(int size) {
		String property = Work.schema(0).replace("[\"query\"]", "[\"query\",\"ghost\"]");
		return IntStream.range(0, size / property.length())
			.mapToObj((number) -> "\"p" + number + "\":" + property)
			.collect(Collectors.joining(",", "{\"type\":\"object\",\"properties\":{", "}}"));
	}

	// Every definition requires every other, so all references are on loops without an
	// exit.
	private static String dense(int size) {
		List<String> names = IntStream.range(100, 100 + (int) Math.sqrt(size / 38.0))
			.mapToObj((number) -> "d" + number)
			.toList();
		String definition = names.stream()
			.map((name) -> "\"" + name + "\":{\"$ref\":\"#/$defs/" + name + "\"}")
			.collect(Collectors.joining(",",
					"{\"type\":\"object\",\"required\":[\"" + String.join("\",\"", names) + "\"],\"properties\":{",
					"}}"));
		return names.stream()
			.map((name) -> "\"" + name + "\":" + definition)
			.collect(Collectors.joining(",",
					"{\"type\":\"object\",\"properties\":{\"a\":{\"$ref\":\"#/$defs/d100\"}},\"$defs\":{", "}}"));
	}

}
