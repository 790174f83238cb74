package dev.geminitools.samples.recipes.invoices;

import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.core.io.Resource;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Service;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

import dev.geminitools.advisor.GeminiAdvisorParams;

@Service
class InvoiceReader {

	private static final int AT_ONCE = 4;

	private final ChatClient chat;

	InvoiceReader(ChatClient.Builder builder) {
		this.chat = builder.defaultAdvisors(GeminiAdvisorParams.withoutIncludedTools()).build();
	}

	Flux<Outcome> readAll(List<Resource> files) {
		return Flux.fromIterable(files)
			.flatMapSequential((file) -> Mono.fromCallable(() -> read(file)).subscribeOn(Schedulers.boundedElastic()),
					AT_ONCE);
	}

	private Outcome read(Resource file) {
		try {
			Reading reading = this.chat.prompt()
				.user((user) -> user.text("Read this document. Guess nothing.").media(MediaType.APPLICATION_PDF, file))
				.call()
				.entity(Reading.class);
			return new Outcome(file, reading, null);
		}
		catch (RuntimeException ex) {
			return new Outcome(file, null, ex);
		}
	}

	record Outcome(Resource file, @Nullable Reading reading, @Nullable RuntimeException failure) {
	}

}
