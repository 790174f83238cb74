package dev.geminitools.samples.live;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Recording;

/**
 * Sends requests to Gemini through a recording {@link MockGeminiServer}, and prints where
 * Gemini and the mock's rules disagree. Arguments are the models to try; the last also
 * gets the probes of schemas and requests.
 *
 * @since 0.1.0
 */
public final class LiveCheck {

	private static final String GEMINI = "https://generativelanguage.googleapis.com";

	private static final List<String> MODELS = List.of("gemini-2.5-flash-lite", "gemini-3.8-flash");

	private LiveCheck() {
	}

	public static void main(String[] args) throws InterruptedException {
		if (!run(GEMINI, System.getenv("GEMINI_API_KEY"), (args.length > 0) ? List.of(args) : MODELS,
				Path.of("target", "live-check.json").toAbsolutePath(), System.out::println)) {
			System.exit(1);
		}
	}

	// False unless every probe was answered alike.
	static boolean run(String baseUrl, @Nullable String apiKey, List<String> models, Path file, Consumer<String> report)
			throws InterruptedException {
		if (!StringUtils.hasText(apiKey)) {
			report.accept("Skipped: GEMINI_API_KEY is not set.");
			return true;
		}
		List<Probe> probes = new ArrayList<>(SchemaProbes.all(models.get(models.size() - 1)));
		probes.addAll(RequestProbes.all(models.get(models.size() - 1)));
		models.forEach((model) -> probes.addAll(ModeProbes.all(model)));
		int disagreements = 0;
		int unknown = 0;
		boolean recorded;
		try (MockGeminiServer mock = MockGeminiServer.start()) {
			mock.record(Recording.at(file), baseUrl, apiKey);
			Server gemini = new Server(mock.baseUrl());
			for (Probe probe : probes) {
				Server.Outcome real = gemini.send(probe);
				String subject = probe.model() + ", " + probe.name() + ": Gemini ";
				if (real.kind() == Server.Kind.UNKNOWN) {
					unknown++;
					report.accept("NO VERDICT " + subject + real.describe());
					continue;
				}
				String difference = difference(probe, real, mock.lastRequest().rejection());
				if (difference != null) {
					disagreements++;
					report.accept("DISAGREE   " + subject + difference);
				}
			}
			recorded = finishRecording(mock);
		}
		report.accept("%d probes: %d agree, %d disagree, %d without a verdict".formatted(probes.size(),
				probes.size() - disagreements - unknown, disagreements, unknown));
		report.accept(
				recorded ? "The traffic is in " + file : "The traffic is incomplete, so " + file + " was not written");
		return disagreements + unknown == 0;
	}

	// The report already has a line for each request that failed.
	private static boolean finishRecording(MockGeminiServer mock) {
		try {
			mock.finishReplay();
			return true;
		}
		catch (AssertionError ex) {
			return false;
		}
	}

	private static @Nullable String difference(Probe probe, Server.Outcome real, @Nullable String rejection) {
		if ((real.kind() == Server.Kind.REFUSED) != (rejection != null)) {
			return real.describe() + "; the mock " + ((rejection != null) ? "answers 400 " + rejection : "accepts it");
		}
		JsonNode expected = probe.expectedArguments();
		return (expected != null && !expected.equals(real.arguments()))
				? "calls with '" + real.arguments() + "', not " + expected : null;
	}

}
