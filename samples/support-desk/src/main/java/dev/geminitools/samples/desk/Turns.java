package dev.geminitools.samples.desk;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

import dev.geminitools.event.GeminiEvent;
import dev.geminitools.samples.desk.Conversations.Turn;

/**
 * Runs a turn to its end whether or not a browser listens, and stores each event before
 * it is shown.
 */
@Component
class Turns {

	private static final Log logger = LogFactory.getLog(Turns.class);

	private static final Duration RENEWAL = Duration.ofMillis(250);

	private final Conversations conversations;

	Turns(Conversations conversations) {
		this.conversations = conversations;
	}

	Flux<Object> run(Turn turn, DeskEvent opening, Flux<Object> answer) {
		Mono<DeskEvent> stop = Flux.interval(RENEWAL, Schedulers.boundedElastic())
			.filter((tick) -> !this.conversations.renew(turn))
			.next()
			.thenReturn(new DeskEvent.Stopped());
		return answer.concatWithValues(new DeskEvent.Done())
			.mergeWith(stop)
			// The first ending cancels the other source: the answer, or the renewals.
			.takeUntil((event) -> event instanceof DeskEvent.Done || event instanceof DeskEvent.Stopped
					|| event instanceof GeminiEvent.Failed)
			.onErrorResume((failure) -> {
				logger.warn("A turn of conversation %s failed".formatted(turn.conversation()), failure);
				return Flux.just(new DeskEvent.Problem("Something went wrong at the desk."), new DeskEvent.Done());
			})
			.startWith(opening)
			.publishOn(Schedulers.boundedElastic())
			.doOnNext((event) -> noteApproval(turn, event))
			.flatMapIterable(Turns::forThePage)
			.doOnNext((event) -> this.conversations.append(turn, event))
			.doOnTerminate(() -> this.conversations.end(turn))
			.replay()
			.autoConnect(0);
	}

	private void noteApproval(Turn turn, Object event) {
		if (event instanceof GeminiEvent.ApprovalNeeded paused) {
			this.conversations.noteApproval(turn, Objects.requireNonNull(paused.approvalId()));
		}
	}

	// An event's JSON leaves out media, and what a tool took and gave. Those are safe to
	// show, since the tools work only on the visitor's own orders.
	private static List<Object> forThePage(Object event) {
		if (event instanceof GeminiEvent.ToolFinished tool) {
			return Stream.concat(Stream.of(tool.withDetails()), tool.media().stream().map(DeskEvent.Picture::of))
				.toList();
		}
		return List.of((event instanceof GeminiEvent.ToolStarted tool) ? tool.withDetails() : event);
	}

}
