package dev.geminitools.samples.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.springframework.util.Assert;

/**
 * Runs the JMH benchmarks and prints a table, or with {@code load}, {@code streams},
 * {@code tool-streams}, {@code memory}, {@code tenants} or {@code startup} one of the
 * other runs. With {@code all} it runs everything, briefly. Any other arguments are
 * JMH's.
 *
 * @since 0.1.0
 */
public final class Benchmarks {

	private Benchmarks() {
	}

	public static void main(String[] args) throws Exception {
		switch ((args.length > 0) ? args[0] : "") {
			case "load" -> LoadRun.run();
			case "streams" -> ConcurrentStreams.run();
			case "tool-streams" ->
				ToolStreams.run((args.length > 1) ? List.of(args[1]) : List.of(Contender.STARTER, Contender.SPRING_AI));
			case "startup" -> Startup.run();
			case "memory" -> memory();
			case "tenants" -> TenantMemory.main(args);
			case "all" -> all();
			default -> print(new Runner(options(new CommandLineOptions(args))).run());
		}
	}

	private static void memory() throws IOException {
		ThoughtMemory.run();
		ImageMemory.run();
	}

	private static void all() throws IOException, InterruptedException {
		// The benchmarks share one JVM, and so the time that it takes to warm up.
		inNewJvm(List.of("-Xms1g", "-Xmx1g"), "-f", "0", "-wm", "BULK_INDI", "-wi", "1", "-i", "2");
		inNewJvm(List.of("-Xmx1g"), "tenants");
		for (String run : List.of("memory", "load", "streams", "tool-streams", "startup")) {
			inNewJvm(List.of(), run);
		}
	}

	private static void inNewJvm(List<String> options, String... args) throws IOException, InterruptedException {
		List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java", "-classpath",
				System.getProperty("java.class.path"), "-Dshared.data=" + CorpusBenchmark.DATA_FOLDER));
		command.addAll(options);
		command.add(Benchmarks.class.getName());
		command.addAll(List.of(args));
		Assert.state(new ProcessBuilder(command).inheritIO().start().waitFor() == 0,
				() -> "This run failed: " + String.join(" ", args));
	}

	private static Options options(CommandLineOptions given) {
		ChainedOptionsBuilder options = new OptionsBuilder().parent(given)
			.mode(Mode.SampleTime)
			.timeUnit(TimeUnit.MILLISECONDS)
			.addProfiler(GCProfiler.class)
			.forks(given.getForkCount().orElse(1))
			.warmupIterations(given.getWarmupIterations().orElse(15))
			.warmupTime(TimeValue.seconds(1))
			.measurementIterations(given.getMeasurementIterations().orElse(5))
			.measurementTime(TimeValue.seconds(1))
			.jvmArgsPrepend("-Xms1g", "-Xmx1g");
		if (CorpusBenchmark.DATA_FOLDER.isBlank()) {
			System.out.println("The corpus is left out: it needs -Dshared.data=<folder with corpus/>.");
			options.exclude(CorpusBenchmark.class.getSimpleName());
		}
		return options.shouldFailOnError(true).build();
	}

	private static void print(Collection<RunResult> results) {
		Map<String, Map<String, RunResult>> rows = new LinkedHashMap<>();
		for (RunResult result : results) {
			BenchmarkParams params = result.getParams();
			String work = result.getPrimaryResult().getLabel() + " " + Objects.toString(params.getParam("amount"), "");
			rows.computeIfAbsent(work.strip(), (absent) -> new HashMap<>())
				.put(Objects.toString(params.getParam("client"), Contender.STARTER), result);
		}
		System.out.println("\nMedian ms (allocated KB)\n");
		System.out.println("| Work | Starter | Spring AI | LangChain4j | Bare POST | Starter / POST |");
		System.out.println("|---|---|---|---|---|---|");
		rows.forEach((work, row) -> {
			RunResult starter = row.get(Contender.STARTER);
			RunResult post = row.get(Contender.BARE_POST);
			System.out
				.println("| "
						+ String.join(" | ", work, cell(starter), cell(row.get(Contender.SPRING_AI)),
								cell(row.get(Contender.LANGCHAIN4J)), cell(post),
								(starter != null && post != null)
										? String.format(Locale.ROOT, "%.1f", median(starter) / median(post)) : "")
						+ " |");
		});
	}

	private static String cell(@Nullable RunResult result) {
		if (result == null) {
			return "";
		}
		Result<?> allocation = Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm"));
		return String.format(Locale.ROOT, "%.3f (%,.0f)", median(result), allocation.getScore() / 1024);
	}

	private static double median(RunResult result) {
		return result.getPrimaryResult().getStatistics().getPercentile(50);
	}

}
