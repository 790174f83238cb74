package dev.geminitools.test;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.PropertyResolver;
import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Forwards requests to Gemini and keeps the exchanges. The client gets each answer as it
 * will be replayed.
 */
final class Recorder implements Traffic {

	private static final String SWITCH = "gemini-test.record";

	private static final String KEY = "GEMINI_API_KEY";

	static final String HOW_TO_RECORD = "To record, run the test with -D" + SWITCH
			+ "=true and a key in the environment variable " + KEY + ".";

	// The status for a failure to reach Gemini. A 400 would pass for Gemini's refusal,
	// and clients retry a 5xx.
	private static final int FAILED_DEPENDENCY = 424;

	private static final Log logger = LogFactory.getLog(MockGeminiServer.class);

	// The files that this run has recorded. A later test replays such a file, so that it
	// does not overwrite it.
	private static final Set<Path> written = ConcurrentHashMap.newKeySet();

	private final RecordingFile file;

	private final VolatileValues volatileValues;

	private final Secrets secrets;

	private final Upstream upstream;

	private final AtomicInteger arrivals = new AtomicInteger();

	private final NavigableMap<Integer, Exchange> exchanges = new ConcurrentSkipListMap<>();

	private final List<String> disagreements = new CopyOnWriteArrayList<>();

	private final List<String> failures = new CopyOnWriteArrayList<>();

	Recorder(RecordingFile file, VolatileValues volatileValues, Secrets secrets, Upstream upstream) {
		this.file = file;
		this.volatileValues = volatileValues;
		this.secrets = secrets;
		this.upstream = upstream;
		secrets.addKey(upstream.apiKey());
	}

	// Null unless the settings ask for this file to be recorded.
	static @Nullable Upstream upstreamFor(RecordingFile file, PropertyResolver settings) {
		String value = settings.getProperty(SWITCH, "false").strip();
		Assert.state(value.matches("(?i)true|false"), () -> SWITCH + " must be true or false, not '" + value + "'");
		if (!Boolean.parseBoolean(value) || written.contains(file.path())) {
			return null;
		}
		String key = settings.getProperty(KEY, "");
		Assert.state(!key.isBlank(), SWITCH + " is on, but the environment variable " + KEY + " holds no key");
		return new Upstream(settings.getProperty("gemini-test.upstream-url", ""), key);
	}

	@Override
	public Reply answer(RecordedRequest request) {
		int number = this.arrivals.incrementAndGet();
		Exchange sent = Exchange.of(request, this.secrets, this.volatileValues);
		try {
			Upstream.Answer answer = this.upstream.send(request);
			Exchange exchange = sent.answered(answer.status(), answer.bodies().stream().map(this::steady).toList());
			judge(request, exchange);
			this.exchanges.put(number, exchange);
			return exchange.reply();
		}
		catch (CompletionException | IllegalStateException ex) {
			String failure = this.secrets
				.hide("Recording failed: " + ((ex instanceof CompletionException) ? ex.getCause() : ex.getMessage()));
			this.failures.add(failure);
			return Reply.error(FAILED_DEPENDENCY, failure);
		}
	}

	@Override
	public List<String> problems() {
		return (this.failures.isEmpty() && this.exchanges.size() < this.arrivals.get())
				? List.of("Recording failed: Gemini has not answered every request yet") : List.copyOf(this.failures);
	}

	@Override
	public void finish() {
		List<Exchange> kept = new ArrayList<>();
		for (Exchange exchange : this.exchanges.values()) {
			// An overload error that a retry got past is dropped, since it would only
			// slow every replay.
			if (!isOverload(exchange)) {
				kept.removeIf((earlier) -> isOverload(earlier) && earlier.differencesTo(exchange).isEmpty());
			}
			kept.add(exchange);
		}
		if (!kept.isEmpty() || !Files.exists(this.file.path())) {
			this.file.write(kept, this.disagreements);
		}
		if (!kept.isEmpty()) {
			written.add(this.file.path());
			logger.info("Recorded " + this.file.path());
		}
	}

	private static boolean isOverload(Exchange exchange) {
		return exchange.status() == 429 || exchange.status() >= 500;
	}

	@Override
	public void abandon() {
		logger.warn(this.file.path() + " was not written, because the test failed or did not call finishReplay()");
	}

	// The body without secrets, and without createTime and responseId, which differ in
	// every response.
	private JsonNode steady(JsonNode body) {
		JsonNode hidden = this.secrets.hide(body);
		if (hidden instanceof ObjectNode response) {
			response.remove("createTime");
			if (response.has("responseId")) {
				response.put("responseId", "recorded");
			}
		}
		return hidden;
	}

	private void judge(RecordedRequest request, Exchange exchange) {
		String message = Json.text(exchange.error(), "message");
		String rejection = request.rejection();
		// A bad key and an unserved region are 400s too, but say nothing about the
		// request.
		if (exchange.status() == 401 || message.contains("API key")
				|| Json.text(exchange.error(), "status").equals("FAILED_PRECONDITION")) {
			this.failures.add("Recording failed: Gemini answers " + exchange.status() + " " + message);
		}
		else if (exchange.status() == 400 && rejection == null) {
			disagree(request, "Gemini refuses a request that the mock accepts: " + message);
		}
		else if (exchange.status() == 200 && rejection != null) {
			disagree(request, "Gemini accepts a request that the mock refuses: " + rejection);
		}
	}

	private void disagree(RecordedRequest request, String difference) {
		String note = this.secrets.hide("On " + request.model() + ", " + difference);
		this.disagreements.add(note);
		logger.warn(note + " (while recording " + this.file.path() + ")");
	}

}
