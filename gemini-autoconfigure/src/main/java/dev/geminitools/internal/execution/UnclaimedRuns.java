package dev.geminitools.internal.execution;

import java.util.function.Supplier;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.execution.ToolExecutionException;
import org.springframework.util.function.SingletonSupplier;

/**
 * Runs whose conversation was not known, because several on the same options had been
 * handed the same call. A manager puts the very string that it got into the next request,
 * so that string's identity leads a run's media and error mark to the right conversation.
 */
final class UnclaimedRuns {

	// Made on first use, since nearly no request needs it.
	private final SingletonSupplier<Cache<String, ToolRun>> byText = SingletonSupplier
		.of(() -> CacheBuilder.newBuilder().weakKeys().maximumSize(1024).build());

	// The text is copied, since runs are found by its identity and a tool may return the
	// same constant each time.
	String run(ToolRun run, Supplier<String> work) {
		try {
			String text = new String(work.get().toCharArray());
			this.byText.obtain().put(text, run);
			return text;
		}
		catch (ToolExecutionException ex) {
			// Spring AI's default exception processor gives the manager this very message
			// as the result.
			if (ex.getMessage() != null) {
				this.byText.obtain().put(ex.getMessage(), run);
			}
			throw ex;
		}
	}

	@Nullable ToolRun find(String text) {
		return this.byText.obtain().getIfPresent(text);
	}

}
