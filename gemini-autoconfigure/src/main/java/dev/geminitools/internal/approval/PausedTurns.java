package dev.geminitools.internal.approval;

import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Pattern;

import com.google.common.hash.Hashing;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.format.annotation.DurationFormat;
import org.springframework.format.datetime.standard.DurationFormatterUtils;
import org.springframework.util.Assert;
import org.springframework.util.function.SingletonSupplier;

import dev.geminitools.approval.ApprovalRepository;
import dev.geminitools.error.GeminiApprovalException;
import dev.geminitools.internal.history.ModelTurn;
import dev.geminitools.internal.history.Parts;
import dev.geminitools.internal.springai21.Confirmations;
import dev.geminitools.internal.support.Json;

/**
 * Keeps paused turns in a repository, and hands each out once. A turn has up to three
 * entries: {@code turn:<id>} holds it; {@code calls:<hash>} gives its id for a message
 * whose metadata was dropped; and whoever adds {@code resumed:<id>} may run it.
 */
public final class PausedTurns {

	public static final String METADATA_KEY = "geminiApprovalId";

	public static final Duration DEFAULT_TIME_TO_LIVE = Duration.ofDays(7);

	private static final Pattern ID = Pattern.compile("[0-9a-f-]{36}");

	// A resumed: entry has to outlive its turn, also on an instance whose clock is
	// behind.
	private static final Duration CLOCK_SKEW = Duration.ofDays(1);

	// A paused message that was never stored does not expire, so its resumed: entry
	// cannot either.
	private static final Duration FOR_GOOD = Duration.ofDays(36_500);

	// For models outside an application context. It holds only text.
	public static final PausedTurns STANDALONE = new PausedTurns(SingletonSupplier.of(InMemoryApprovalRepository::new),
			DEFAULT_TIME_TO_LIVE, Clock.systemUTC());

	private final Supplier<ApprovalRepository> repository;

	private final Duration timeToLive;

	private final Clock clock;

	public PausedTurns(Supplier<ApprovalRepository> repository, Duration timeToLive, Clock clock) {
		Assert.isTrue(timeToLive.compareTo(Duration.ZERO) > 0 && timeToLive.compareTo(FOR_GOOD) <= 0,
				() -> "time-to-live must be longer than zero and at most 36500d, such as 7d, not " + timeToLive);
		this.repository = repository;
		this.timeToLive = timeToLive;
		this.clock = clock;
	}

	// 122 bits from SecureRandom.
	public static String newId() {
		return UUID.randomUUID().toString();
	}

	public static @Nullable String idOn(AssistantMessage message) {
		return (message.getMetadata().get(METADATA_KEY) instanceof String id) ? id : null;
	}

	public static @Nullable String idIn(ChatResponse response) {
		return callsIn(response).map(PausedTurns::idOn).orElse(null);
	}

	// A stream has several copies of the paused message.
	public static void copyId(ChatResponse from, ChatResponse to) {
		String id = idIn(from);
		if (id != null) {
			callsIn(to).ifPresent((calls) -> calls.getMetadata().put(METADATA_KEY, id));
		}
	}

	private static Optional<AssistantMessage> callsIn(ChatResponse response) {
		return response.getResults()
			.stream()
			.map(Generation::getOutput)
			.filter(AssistantMessage::hasToolCalls)
			.findFirst();
	}

	public void save(String id, @Nullable String conversationId, List<String> waiting, List<Message> messages,
			boolean advised) {
		StoredTurn turn = new StoredTurn(conversationId, this.clock.instant().plus(this.timeToLive), waiting, messages,
				advised);
		ApprovalRepository repository = this.repository.get();
		if (repository.add("turn:" + id, turn.write(), turn.expiresAt())) {
			String calls = callsKey(turn.paused(), conversationId);
			repository.remove(calls);
			repository.add(calls, id, turn.expiresAt().plus(CLOCK_SKEW));
		}
	}

	// The key leaves out the arguments, which the application may edit before it resumes.
	private static String callsKey(AssistantMessage paused, @Nullable String conversationId) {
		return "calls:" + hash(paused, String.valueOf(conversationId));
	}

	private static String hash(AssistantMessage paused, String distinction) {
		List<String> facts = new ArrayList<>(List.of(distinction));
		paused.getToolCalls().forEach((call) -> facts.add(call.id() + " " + call.name()));
		return Hashing.sha256().hashString(Json.write(facts), StandardCharsets.UTF_8).toString();
	}

	// Null for a message whose pause the starter has not seen.
	public @Nullable String idOf(AssistantMessage paused, @Nullable String conversationId) {
		String id = idOn(paused);
		if (id == null && conversationId != null) {
			id = this.repository.get().find(callsKey(paused, conversationId));
		}
		return (id != null) ? id : this.repository.get().find(callsKey(paused, null));
	}

	// Null unless the turn waits.
	public @Nullable StoredTurn find(String id) {
		StoredTurn turn = read(id);
		return (turn != null && !isResumed(id)) ? turn : null;
	}

	private @Nullable StoredTurn read(String id) {
		String stored = ID.matcher(id).matches() ? this.repository.get().find("turn:" + id) : null;
		StoredTurn turn = (stored != null) ? StoredTurn.read(stored) : null;
		return (turn != null && turn.expiresAt().isAfter(this.clock.instant())) ? turn : null;
	}

	private boolean isResumed(String id) {
		return ID.matcher(id).matches() && this.repository.get().find("resumed:" + id) != null;
	}

	public StoredTurn require(String id) {
		StoredTurn turn = read(id);
		if (turn == null) {
			throw isResumed(id) ? alreadyResumed() : notFound();
		}
		return turn;
	}

	public Approval take(String id, StoredTurn turn) {
		ApprovalRepository repository = this.repository.get();
		Approval approval = mark("resumed:" + id, turn.expiresAt().plus(CLOCK_SKEW),
				() -> repository.remove("turn:" + id));
		// An application's repository may have evicted the resumed: entry of a request
		// that got here first. That request has removed the turn.
		if (repository.find("turn:" + id) == null) {
			throw alreadyResumed();
		}
		return approval;
	}

	// For a message from before turns were stored, or one paused by a manager that the
	// starter cannot see.
	public Approval takeUnstored(AssistantMessage paused) {
		ModelTurn turn = ModelTurn.from(paused);
		// A message without its metadata may be a stored turn that has lost its id, and
		// could then run twice.
		if (turn == null
				|| !(paused.getMetadata().containsKey(ModelTurn.METADATA_KEY) || Confirmations.hasOutline(paused))) {
			throw notFound();
		}
		List<String> signatures = turn.parts()
			.stream()
			.filter(Parts::isCall)
			.map((part) -> Json.string(part, Parts.SIGNATURE))
			.toList();
		return mark("resumed:" + hash(paused, String.join("", signatures)), this.clock.instant().plus(FOR_GOOD), () -> {
		});
	}

	private Approval mark(String key, Instant expiresAt, Runnable onUse) {
		ApprovalRepository repository = this.repository.get();
		if (!repository.add(key, this.clock.instant().toString(), expiresAt)) {
			throw alreadyResumed();
		}
		return new Approval(onUse, () -> repository.remove(key));
	}

	public static GeminiApprovalException alreadyResumed() {
		return new GeminiApprovalException(GeminiApprovalException.Reason.ALREADY_RESUMED,
				"The turn has been resumed already, and an approval is used once.");
	}

	private GeminiApprovalException notFound() {
		String message = "No such turn waits. A turn expires after %s (gemini-tools.approvals.time-to-live)."
			.formatted(DurationFormatterUtils.print(this.timeToLive, DurationFormat.Style.COMPOSITE));
		if (this.repository.get() instanceof InMemoryApprovalRepository) {
			message += " Paused turns are kept in memory, so one from before a restart or from another instance is not "
					+ "known here. To keep and share them, set gemini-tools.approvals.store to jdbc.";
		}
		return new GeminiApprovalException(GeminiApprovalException.Reason.NOT_FOUND, message);
	}

}
