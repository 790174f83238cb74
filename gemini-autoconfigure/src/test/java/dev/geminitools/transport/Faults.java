package dev.geminitools.transport;

import java.util.List;

/**
 * What an application's code can throw.
 */
final class Faults {

	private Faults() {
	}

	static List<Throwable> ofEachKind() {
		Exception circular = new IllegalStateException("circular");
		circular.initCause(new IllegalStateException(circular));
		return List.of(new NoClassDefFoundError("missing"), new StackOverflowError("deep"), new AssertionError("wrong"),
				new Exception("checked"), new Throwable("bare"), circular);
	}

	// As Kotlin and Lombok do.
	@SuppressWarnings("unchecked")
	static <X extends Throwable> void sneak(Throwable failure) throws X {
		throw (X) failure;
	}

}
