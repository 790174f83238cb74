package dev.geminitools.event;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Signal;

import dev.geminitools.support.Delivery;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * A subscriber whose events a test takes one by one, as they arrive.
 */
final class EventLog {

	private final BlockingQueue<Signal<GeminiEvent>> signals = new LinkedBlockingQueue<>();

	private final Disposable subscription;

	EventLog(Flux<GeminiEvent> events) {
		this.subscription = events.materialize().subscribe(this.signals::add);
	}

	<T extends GeminiEvent> T next(Class<T> kind) throws InterruptedException {
		Signal<GeminiEvent> signal = this.signals.poll(Delivery.PATIENCE.toSeconds(), TimeUnit.SECONDS);
		assertThat(signal).as("A %s in time", kind.getSimpleName()).isNotNull();
		assertThat(signal.get()).as("%s", signal).isInstanceOf(kind);
		return kind.cast(signal.get());
	}

	void cancel() {
		this.subscription.dispose();
	}

}
