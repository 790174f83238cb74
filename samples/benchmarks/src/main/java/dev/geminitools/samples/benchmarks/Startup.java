package dev.geminitools.samples.benchmarks;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;

import org.springframework.util.Assert;

/**
 * Starts the same application in new JVMs, in turn with the starter on its class path and
 * without.
 */
final class Startup {

	private static final int RUNS = 7;

	private Startup() {
	}

	static void run() throws IOException, InterruptedException {
		List<String> entries = List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));
		List<String> with = new ArrayList<>();
		for (String entry : entries) {
			with.add(isStarter(entry) ? asJar(entry) : entry);
		}
		List<String> without = entries.stream().filter((entry) -> !isStarter(entry)).toList();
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

	private static boolean isStarter(String entry) {
		return entry.contains("gemini-autoconfigure");
	}

	// Applications get a jar. A folder would be searched on disk for every class that is
	// loaded.
	private static String asJar(String entry) throws IOException {
		if (entry.endsWith(".jar")) {
			return entry;
		}
		File jar = File.createTempFile("starter", ".jar");
		jar.deleteOnExit();
		int status = ToolProvider.findFirst("jar")
			.orElseThrow()
			.run(System.out, System.err, "--create", "--file", jar.getPath(), "-C", entry, ".");
		Assert.state(status == 0, "The starter could not be packed");
		return jar.getPath();
	}

	private static long millisToStart(List<String> classPath, SinkServer server, String tools)
			throws IOException, InterruptedException {
		ProcessBuilder process = new ProcessBuilder(System.getProperty("java.home") + "/bin/java", "-classpath",
				String.join(File.pathSeparator, classPath), StartupApplication.class.getName(),
				"--spring.ai.google.genai.api-key=dummy-key", tools)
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
