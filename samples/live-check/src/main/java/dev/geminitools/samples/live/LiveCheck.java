package dev.geminitools.samples.live;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;

/**
 * Sends the same requests to Gemini and to {@link MockGeminiServer}, and prints where
 * they disagree. Arguments are the models to try; the last also gets the schema probes.
 *
 * @since 0.1.0
 */
public final class LiveCheck {

	private static final String GEMINI = "https://generativelanguage.googleapis.com";

	private static final List<String> MODELS = List.of("gemini-2.5-flash", "gemini-3.5-flash");

	private LiveCheck() {
	}

	public static void main(String[] args) throws InterruptedException {
		if (!run(GEMINI, System.getenv("GEMINI_API_KEY"), (args.length > 0) ? List.of(args) : MODELS,
				System.out::println)) {
			System.exit(1);
		}
	}

	// False unless every probe was answered alike.
	static boolean run(String baseUrl, @Nullable String apiKey, List<String> models, Consumer<String> report)
			throws InterruptedException {
		if (!StringUtils.hasText(apiKey)) {
			report.accept("Skipped: GEMINI_API_KEY is not set.");
			return true;
		}
		List<Probe> probes = new ArrayList<>(SchemaProbes.all(models.get(models.size() - 1)));
		models.forEach((model) -> probes.addAll(ModeProbes.all(model)));
		Server gemini = new Server(baseUrl, apiKey.strip());
		int disagreements = 0;
		int unknown = 0;
		try (MockGeminiServer server = MockGeminiServer.start()) {
			server.respondWith((request) -> Reply.text("Hello"));
			Server mock = new Server(server.baseUrl(), "dummy-key");
			for (Probe probe : probes) {
				Server.Outcome real = gemini.send(probe);
				String subject = probe.model() + ", " + probe.name() + ": Gemini ";
				String difference = difference(probe, real, mock.send(probe));
				if (real.kind() == Server.Kind.UNKNOWN) {
					unknown++;
					report.accept("NO VERDICT " + subject + real.describe());
				}
				else if (difference != null) {
					disagreements++;
					report.accept("DISAGREE   " + subject + difference);
				}
			}
		}
		report.accept("%d probes: %d agree, %d disagree, %d without a verdict".formatted(probes.size(),
				probes.size() - disagreements - unknown, disagreements, unknown));
		return disagreements + unknown == 0;
	}

	private static @Nullable String difference(Probe probe, Server.Outcome real, Server.Outcome mock) {
		if (real.kind() != mock.kind()) {
			return real.describe() + "; the mock " + mock.describe();
		}
		JsonNode expected = probe.expectedArguments();
		return (expected != null && !expected.equals(real.arguments()))
				? "calls with '" + real.arguments() + "', not " + expected : null;
	}

}
