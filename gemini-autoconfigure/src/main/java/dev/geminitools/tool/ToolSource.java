package dev.geminitools.tool;

import java.util.List;
import java.util.function.Supplier;

import org.springframework.util.function.SingletonSupplier;

/**
 * A bean that has tools.
 */
final class ToolSource {

	private final String beanName;

	private final Supplier<List<ToolCandidate>> reader;

	private final boolean fixed;

	private final boolean resolvable;

	ToolSource(String beanName, Supplier<List<ToolCandidate>> reader, boolean fixed, boolean resolvable) {
		this.beanName = beanName;
		this.reader = fixed ? SingletonSupplier.of(reader) : reader;
		this.fixed = fixed;
		this.resolvable = resolvable;
	}

	String beanName() {
		return this.beanName;
	}

	List<ToolCandidate> read() {
		return this.reader.get();
	}

	// Whether the tools stay the same for the life of the context.
	boolean isFixed() {
		return this.fixed;
	}

	// Whether Spring AI's own resolver would know the tools.
	boolean isResolvable() {
		return this.resolvable;
	}

}
