package dev.geminitools.samples.benchmarks;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.springframework.util.Assert;

/**
 * Starts the same application in new JVMs, in turn with the starter on its class path and
 * without.
 */
final class Startup {

	private static final int RUNS = 15;

	private Startup() {
	}

	static void run() throws IOException, InterruptedException {
		String with = System.getProperty("java.class.path");
		String without = Stream.of(with.split(File.pathSeparator, -1))
			.filter((entry) -> !entry.contains("gemini-autoconfigure"))
			.collect(Collectors.joining(File.pathSeparator));
		List<Long> starter = new ArrayList<>();
		List<Long> springAi = new ArrayList<>();
		try (SinkServer server = new SinkServer()) {
			for (int run = 0; run < RUNS; run++) {
				starter.add(millisToStart(with, server, "--gemini-tools.include=weather"));
				springAi.add(millisToStart(without, server, "--pass-tools=true"));
			}
		}
		System.out.printf(Locale.ROOT, "Median of %d starts: starter %d ms, Spring AI %d ms, %.3f times as long.%n",
				RUNS, median(starter), median(springAi), (double) median(starter) / median(springAi));
	}

	private static long millisToStart(String classPath, SinkServer server, String tools)
			throws IOException, InterruptedException {
		ProcessBuilder process = new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-classpath",
				classPath, StartupApplication.class.getName(), "--spring.ai.google.genai.api-key=dummy-key", tools)
			.inheritIO();
		process.environment().put("GOOGLE_GEMINI_BASE_URL", server.baseUrl());
		long start = System.nanoTime();
		Assert.state(process.start().waitFor() == 0, "The application did not start");
		return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
	}

	private static long median(List<Long> times) {
		return times.stream().sorted().toList().get(times.size() / 2);
	}

}
