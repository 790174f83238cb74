package dev.geminitools.test;

import java.util.List;

/**
 * Answers in the place of a script and of the server's rules: from a recording, or from
 * Gemini while one is made.
 */
sealed interface Traffic permits Replayer, Recorder {

	Reply answer(RecordedRequest request);

	List<String> problems();

	// Called only when nothing went wrong.
	default void finish() {
	}

	default void abandon() {
	}

}
