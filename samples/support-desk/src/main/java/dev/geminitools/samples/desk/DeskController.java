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
import reactor.core.publisher.Flux;
import tools.jackson.databind.util.RawValue;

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

	@PostMapping(consumes = MediaType.APPLICATION_JSON_VALUE)
	ResponseEntity<UUID> create(@CookieValue @Nullable UUID visitor) {
		Conversation conversation = this.conversations.create(Objects.requireNonNullElseGet(visitor, UUID::randomUUID));
		ResponseCookie cookie = ResponseCookie.from("visitor", conversation.visitor().toString())
			.path("/conversations")
			.httpOnly(true)
			.sameSite("Strict")
			.maxAge(Duration.ofDays(60))
			.build();
		return ResponseEntity.ok().header(HttpHeaders.SET_COOKIE, cookie.toString()).body(conversation.id());
	}

	// The state is read first, so a conversation that is not running has all its events.
	@GetMapping("/{id}")
	State state(@PathVariable UUID id, @CookieValue @Nullable UUID visitor,
			@RequestParam(defaultValue = "0") @PositiveOrZero int skip) {
		Conversation conversation = this.conversations.get(id, visitor);
		return new State(conversation.running(), conversation.approval(),
				this.conversations.events(conversation, skip));
	}

	@PostMapping(path = "/{id}/messages", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
	Flux<Object> ask(@PathVariable UUID id, @CookieValue @Nullable UUID visitor,
			@Valid @RequestBody Question question) {
		Turn turn = this.conversations.begin(this.conversations.get(id, visitor), null);
		return this.turns.run(turn, new DeskEvent.Asked(question.text()), this.agent.answer(turn, question.text()));
	}

	@PostMapping(path = "/{id}/approvals/{approval}", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
	Flux<Object> decide(@PathVariable UUID id, @CookieValue @Nullable UUID visitor, @PathVariable UUID approval,
			@RequestBody DeskEvent.Decided decision) {
		Turn turn = this.conversations.begin(this.conversations.get(id, visitor), approval);
		return this.turns.run(turn, decision, this.agent.resume(turn, decision.approved()));
	}

	@PostMapping("/{id}/stop")
	void stop(@PathVariable UUID id, @CookieValue @Nullable UUID visitor) {
		this.conversations.requestStop(this.conversations.get(id, visitor));
	}

	// PostgreSQL cannot store a NUL.
	record Question(@NotBlank @Size(max = 2000) @Pattern(regexp = "[^\\x00]*") String text) {

	}

	record State(boolean running, @Nullable UUID approval, List<RawValue> events) {

	}

}
