package dev.geminitools.test;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

import org.jspecify.annotations.Nullable;
import org.springframework.core.env.PropertyResolver;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.util.Assert;

/**
 * A strict Gemini on 127.0.0.1, serving the Gemini Developer API and Vertex AI. It
 * answers with scripted {@link Reply replies}, records the requests, and refuses with a
 * 400 those that Gemini is known to refuse. A refused request uses up no reply. In place
 * of a script it can {@link #replay(Recording) replay} recorded traffic.
 *
 * @since 0.1.0
 */
public final class MockGeminiServer implements AutoCloseable {

	private static final int MAX_PROBLEMS_KEPT = 10;

	private final Queue<Reply> script = new ConcurrentLinkedQueue<>();

	private final Deque<RecordedRequest> requests = new ConcurrentLinkedDeque<>();

	private final Queue<String> problems = new ArrayBlockingQueue<>(MAX_PROBLEMS_KEPT);

	private final Queue<String> expectedRefusals = new ConcurrentLinkedQueue<>();

	private final Map<String, String> reroutes = new ConcurrentHashMap<>();

	private final AtomicLong serial = new AtomicLong();

	private final PropertyResolver settings;

	private final String project;

	private final LoopbackListener listener;

	private volatile @Nullable Traffic traffic;

	private volatile @Nullable Function<RecordedRequest, Reply> responder;

	private volatile boolean recording = true;

	private MockGeminiServer(PropertyResolver settings, String project) throws IOException {
		this.settings = settings;
		this.project = project;
		this.listener = new LoopbackListener(this::answer, this.reroutes);
	}

	/**
	 * Start a server on a free port.
	 * @return the running server
	 */
	public static MockGeminiServer start() {
		return start(new StandardEnvironment(), "");
	}

	// The project is the application's project id, which is hidden in recordings.
	static MockGeminiServer start(PropertyResolver settings, String project) {
		try {
			return new MockGeminiServer(settings, project);
		}
		catch (IOException ex) {
			throw new UncheckedIOException("MockGeminiServer cannot listen on 127.0.0.1", ex);
		}
	}

	/**
	 * Return the address to give to the SDK or to {@code gemini-tools.base-url}.
	 * @return the address, without a trailing slash
	 */
	public String baseUrl() {
		return "http://127.0.0.1:" + this.listener.port();
	}

	/**
	 * Add replies to the script. Each answers one request.
	 * @param replies the replies, in order
	 */
	public void enqueue(Reply... replies) {
		this.script.addAll(List.of(replies));
	}

	/**
	 * Answer through a function whenever the script is empty.
	 * @param responder a function that may be called from many threads at once
	 */
	public void respondWith(Function<RecordedRequest, Reply> responder) {
		this.responder = responder;
	}

	/**
	 * {@link #replay(Recording) Replay} {@code gemini/<name>.json} of the test resources.
	 * @param name the recording's name
	 */
	public void replay(String name) {
		replay(Recording.named(name));
	}

	/**
	 * Answer from a recording whenever the script is empty. Each request must match a
	 * recorded one, and the server's rules then do not apply. With the property
	 * {@code gemini-test.record=true} and a key in {@code GEMINI_API_KEY}, and only then,
	 * forward the requests to Gemini and record them instead.
	 * @param recording the recording
	 * @see #finishReplay()
	 */
	public void replay(Recording recording) {
		RecordingFile file = recording.file(this.settings);
		Upstream upstream = Recorder.upstreamFor(file, this.settings);
		Secrets secrets = new Secrets(this.project);
		begin((upstream != null) ? new Recorder(file, recording.volatileValues(), secrets, upstream)
				: new Replayer(file, recording.volatileValues(), secrets));
	}

	/**
	 * Forward requests and record them, whatever {@code gemini-test.record} says.
	 * @param recording the recording that {@link #finishReplay()} writes
	 * @param baseUrl the address of Gemini or of a gateway, without an API version
	 * @param apiKey the key to send there
	 */
	public void record(Recording recording, String baseUrl, String apiKey) {
		begin(new Recorder(recording.file(this.settings), recording.volatileValues(), new Secrets(this.project),
				new Upstream(baseUrl, apiKey)));
	}

	/**
	 * End a replay, if there is one: {@link #verify()}, and then write the file if it was
	 * being recorded. {@link AutoConfigureMockGemini} and {@link MockGeminiExtension} do
	 * this after a test that passed.
	 */
	public void finishReplay() {
		Traffic traffic = this.traffic;
		if (traffic != null) {
			verify();
			traffic.finish();
			this.traffic = null;
		}
	}

	/**
	 * Serve a name with another model until {@link #reset()}, as Gemini does when it
	 * retires one. That model's rules, call ids and signatures then apply.
	 * @param name the name that requests use
	 * @param model the model that answers them
	 */
	public void reroute(String name, String model) {
		this.reroutes.put(name, model);
	}

	/**
	 * Expect the server's rules to refuse one later request. {@link #verify()} then lets
	 * that refusal pass, and fails without it.
	 * @param messagePart text that the refusal's message holds
	 */
	public void expectRefusal(String messagePart) {
		this.expectedRefusals.add(messagePart);
	}

	/**
	 * Close the connections that wait for a request, as a load balancer does.
	 */
	public void closeIdleConnections() {
		this.listener.connections()
			.stream()
			.filter((connection) -> !connection.isReplying())
			.forEach(Connection::close);
	}

	/**
	 * Keep no further requests until {@link #reset()}, so that a load run's memory stays
	 * flat. {@link #verify()} still reports refused and unscripted requests.
	 */
	public void stopRecording() {
		this.recording = false;
	}

	/**
	 * Return the requests so far, refused ones included.
	 * @return a snapshot, in order of arrival
	 */
	public List<RecordedRequest> requests() {
		return List.copyOf(this.requests);
	}

	public RecordedRequest lastRequest() {
		RecordedRequest last = this.requests.peekLast();
		if (last == null) {
			throw new AssertionError("MockGeminiServer has recorded no request");
		}
		return last;
	}

	/**
	 * Count the clients' connections.
	 * @return the open connections, idle ones included
	 */
	public int openConnections() {
		return this.listener.connections().size();
	}

	/**
	 * Count the requests that are being answered.
	 * @return the requests whose reply is unfinished and whose client is still connected
	 */
	public int activeExchanges() {
		return (int) this.listener.connections().stream().filter(Connection::isReplying).count();
	}

	/**
	 * Fail if a request was refused or had no reply, if a reply or a recorded exchange
	 * was never used, or if a request did not match the recording.
	 */
	public void verify() {
		List<String> problems = new ArrayList<>(this.problems);
		this.script.forEach((reply) -> problems.add("Unused reply: " + reply));
		this.expectedRefusals.forEach((text) -> problems.add("No request was refused with: " + text));
		Traffic traffic = this.traffic;
		if (traffic != null) {
			problems.addAll(traffic.problems());
		}
		if (!problems.isEmpty()) {
			throw new AssertionError("The conversation did not follow its script.\n\n" + String.join("\n\n", problems));
		}
	}

	/**
	 * Forget the requests and all that the test has set, and cut off unfinished replies.
	 */
	public void reset() {
		this.listener.connections().stream().filter(Connection::isReplying).forEach(Connection::close);
		abandonTraffic();
		this.script.clear();
		this.responder = null;
		this.requests.clear();
		this.problems.clear();
		this.expectedRefusals.clear();
		this.reroutes.clear();
		this.recording = true;
	}

	@Override
	public void close() {
		abandonTraffic();
		try {
			this.listener.close();
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	private void begin(Traffic traffic) {
		Assert.state(this.traffic == null, "The server already has a recording. Call finishReplay() or reset() first.");
		this.traffic = traffic;
	}

	private void abandonTraffic() {
		Traffic traffic = this.traffic;
		this.traffic = null;
		if (traffic != null) {
			traffic.abandon();
		}
	}

	private void answer(RecordedRequest request, Connection connection) throws IOException {
		if (this.recording) {
			this.requests.add(request);
		}
		long serial = this.serial.incrementAndGet();
		try {
			replyTo(request).send(request, serial, connection);
		}
		catch (RuntimeException | AssertionError ex) {
			problem(400, "MockGeminiServer's script failed: " + ex, request).send(request, serial, connection);
		}
	}

	private Reply replyTo(RecordedRequest request) {
		Traffic traffic = this.traffic;
		if (traffic != null && this.script.isEmpty() && !request.model().isEmpty() && request.body().isObject()) {
			return traffic.answer(request);
		}
		String rejection = request.rejection();
		if (rejection != null) {
			int status = request.model().isEmpty() ? 404 : 400;
			boolean expected = List.copyOf(this.expectedRefusals)
				.stream()
				.filter(rejection::contains)
				.anyMatch(this.expectedRefusals::remove);
			return expected ? Reply.error(status, rejection) : problem(status, rejection, request);
		}
		Reply reply = this.script.poll();
		Function<RecordedRequest, Reply> responder = this.responder;
		if (reply == null && responder != null) {
			reply = responder.apply(request);
		}
		return (reply != null) ? reply : problem(400,
				"MockGeminiServer has no reply scripted for this request. Add one with enqueue(Reply...).", request);
	}

	private Reply problem(int status, String message, RecordedRequest request) {
		this.problems.offer(message + "\n" + request);
		return Reply.error(status, message);
	}

}
