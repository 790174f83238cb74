package dev.geminitools.test;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * Answers each request with the first unused exchange that it matches, so requests that
 * run in parallel may arrive in any order.
 */
final class Replayer implements Traffic {

	private static final int MAX_DIFFERENCES_SHOWN = 5;

	private static final Log logger = LogFactory.getLog(MockGeminiServer.class);

	private final RecordingFile file;

	private final VolatileValues volatileValues;

	private final Secrets secrets;

	// The exchanges that no request has matched yet, by their numbers in the file.
	private final Map<Integer, Exchange> unused = new LinkedHashMap<>();

	private final Set<String> mismatches = new LinkedHashSet<>();

	Replayer(RecordingFile file, VolatileValues volatileValues, Secrets secrets) {
		this.file = file;
		this.volatileValues = volatileValues;
		this.secrets = secrets;
		file.read()
			.forEach((exchange) -> this.unused.put(this.unused.size() + 1,
					exchange.normalized(secrets, volatileValues)));
	}

	@Override
	public synchronized Reply answer(RecordedRequest request) {
		Exchange sent = Exchange.of(request, this.secrets, this.volatileValues);
		Candidate nearest = this.unused.entrySet()
			.stream()
			.map((entry) -> new Candidate(entry.getKey(), entry.getValue(), entry.getValue().differencesTo(sent)))
			.min(Comparator.comparingInt((candidate) -> candidate.differences().size()))
			.orElse(null);
		if (nearest == null) {
			return mismatch("The recording " + this.file.path() + " has no exchange left for this request.\n");
		}
		if (!nearest.differences().isEmpty()) {
			return mismatch("The request differs from exchange " + nearest.number() + " of " + this.file.path()
					+ " at\n"
					+ nearest.differences()
						.stream()
						.limit(MAX_DIFFERENCES_SHOWN)
						.map((difference) -> difference + "\n")
						.collect(Collectors.joining())
					+ "Declare a value volatile if it changes from run to run. ");
		}
		this.unused.remove(nearest.number());
		return nearest.exchange().reply();
	}

	@Override
	public synchronized List<String> problems() {
		return (!this.mismatches.isEmpty() || this.unused.isEmpty()) ? List.copyOf(this.mismatches)
				: List.of("No request came for the exchanges " + this.unused.keySet() + " of " + this.file.path());
	}

	private Reply mismatch(String problem) {
		String message = problem + Recorder.HOW_TO_RECORD;
		this.mismatches.add(message);
		// Logged too, because the application may swallow the 400, and the test then
		// fails for a reason that hides the mismatch.
		logger.warn(message);
		return Reply.error(400, message);
	}

	private record Candidate(int number, Exchange exchange, List<Difference> differences) {
	}

}
