package dev.geminitools.samples.desk;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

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

	Flux<Object> run(Turn turn, DeskEvent opening, Flux<GeminiEvent> answer) {
		Mono<DeskEvent> stop = Flux.interval(RENEWAL, Schedulers.boundedElastic())
			.filter((tick) -> !this.conversations.renew(turn))
			.next()
			.thenReturn(new DeskEvent.Stopped());
		return answer.flatMapIterable(Turns::withPictures)
			.concatWithValues(new DeskEvent.Done())
			.mergeWith(stop)
			// The first ending cancels the other source: the answer, or the renewals.
			.takeUntil((event) -> event instanceof DeskEvent.Done || event instanceof DeskEvent.Stopped)
			.onErrorResume((failure) -> {
				logger.warn("A turn of conversation %s failed".formatted(turn.conversation()), failure);
				return Mono.just(DeskEvent.Failed.of(failure));
			})
			.startWith(opening)
			.publishOn(Schedulers.boundedElastic())
			.doOnNext((event) -> store(turn, event))
			.doOnTerminate(() -> this.conversations.end(turn))
			.replay()
			.autoConnect(0);
	}

	// An event's JSON leaves media out. The details are safe to show, since the tools
	// work only on the visitor's own orders.
	private static List<Object> withPictures(GeminiEvent event) {
		List<Object> events = new ArrayList<>(List.of(event.withDetails()));
		if (event instanceof GeminiEvent.ToolFinished tool) {
			tool.media().forEach((image) -> events.add(DeskEvent.Picture.of(image)));
		}
		return events;
	}

	private void store(Turn turn, Object event) {
		this.conversations.append(turn, event);
		if (event instanceof GeminiEvent.ApprovalNeeded) {
			this.conversations.awaitApproval(turn);
		}
	}

}
