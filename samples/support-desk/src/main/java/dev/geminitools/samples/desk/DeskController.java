package dev.geminitools.samples.desk;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.PositiveOrZero;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseCookie;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.CookieValue;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;
import reactor.core.publisher.Flux;
import tools.jackson.databind.util.RawValue;

import dev.geminitools.approval.PausedTurn;
import dev.geminitools.samples.desk.Conversations.Conversation;
import dev.geminitools.samples.desk.Conversations.Turn;

/**
 * The page's API. A visitor is a random cookie, where your application has a login.
 */
@RestController
@RequestMapping("/conversations")
class DeskController {

	private final Conversations conversations;

	private final Turns turns;

	private final Agent agent;

	DeskController(Conversations conversations, Turns turns, Agent agent) {
		this.conversations = conversations;
		this.turns = turns;
		this.agent = agent;
	}

	@GetMapping
	List<Summary> list(@CookieValue @Nullable UUID visitor) {
		return this.conversations.of(visitor)
			.stream()
			.map((each) -> new Summary(each.id(), each.title(), this.agent.waiting(each).isPresent()))
			.toList();
	}

	@PostMapping
	ResponseEntity<UUID> create(@CookieValue @Nullable UUID visitor, @Valid @RequestBody Question title) {
		UUID owner = Objects.requireNonNullElseGet(visitor, UUID::randomUUID);
		ResponseCookie cookie = ResponseCookie.from("visitor", owner.toString())
			.path("/conversations")
			.httpOnly(true)
			.sameSite("Strict")
			.maxAge(Duration.ofDays(60))
			.build();
		return ResponseEntity.ok()
			.header(HttpHeaders.SET_COOKIE, cookie.toString())
			.body(this.conversations.create(owner, title.text()));
	}

	// The state is read first, so a conversation that is not running has all its events.
	@GetMapping("/{id}")
	State state(@PathVariable UUID id, @CookieValue @Nullable UUID visitor,
			@RequestParam(defaultValue = "0") @PositiveOrZero int skip) {
		Conversation conversation = this.conversations.get(id, visitor);
		return new State(conversation.running(), this.agent.waiting(conversation).map(PausedTurn::id).orElse(null),
				this.conversations.events(conversation, skip));
	}

	@PostMapping(path = "/{id}/messages", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
	Flux<Object> ask(@PathVariable UUID id, @CookieValue @Nullable UUID visitor,
			@Valid @RequestBody Question question) {
		Conversation conversation = this.conversations.get(id, visitor);
		if (this.agent.waiting(conversation).isPresent()) {
			throw new ResponseStatusException(HttpStatus.CONFLICT, "Approve or deny first.");
		}
		Turn turn = this.conversations.begin(conversation);
		return this.turns.run(turn, new DeskEvent.Asked(question.text()), this.agent.answer(turn, question.text()));
	}

	@PostMapping(path = "/{id}/approvals/{approval}", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
	Flux<Object> decide(@PathVariable UUID id, @CookieValue @Nullable UUID visitor, @PathVariable String approval,
			@RequestBody DeskEvent.Decided decision) {
		Conversation conversation = this.conversations.get(id, visitor);
		PausedTurn paused = this.agent.waiting(conversation)
			.filter((waiting) -> waiting.id().equals(approval))
			.orElseThrow(() -> new ResponseStatusException(HttpStatus.CONFLICT,
					"That has already been decided, or has expired."));
		Turn turn = this.conversations.begin(conversation);
		return this.turns.run(turn, decision, this.agent.resume(turn, paused, decision.approved()));
	}

	@PostMapping("/{id}/stop")
	void stop(@PathVariable UUID id, @CookieValue @Nullable UUID visitor) {
		this.conversations.requestStop(this.conversations.get(id, visitor));
	}

	// PostgreSQL cannot store a NUL.
	record Question(@NotBlank @Size(max = 2000) @Pattern(regexp = "[^\\x00]*") String text) {

	}

	record Summary(UUID id, String title, boolean waiting) {

	}

	record State(boolean running, @Nullable String approval, List<RawValue> events) {

	}

}
