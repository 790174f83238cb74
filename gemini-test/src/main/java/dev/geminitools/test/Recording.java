package dev.geminitools.test;

import java.nio.file.Path;
import java.util.function.Function;
import java.util.regex.Pattern;

import org.springframework.core.env.PropertyResolver;
import org.springframework.util.Assert;

/**
 * Names a file of recorded traffic, and the values in its requests that differ from run
 * to run. It is immutable.
 *
 * @since 0.1.0
 * @see MockGeminiServer#replay(Recording)
 */
public final class Recording {

	private static final Pattern NAME = Pattern.compile("[^./\\\\:][^/\\\\:]*(/[^./\\\\:][^/\\\\:]*)*");

	private final Function<PropertyResolver, RecordingFile> file;

	private final VolatileValues volatileValues;

	private Recording(Function<PropertyResolver, RecordingFile> file, VolatileValues volatileValues) {
		this.file = file;
		this.volatileValues = volatileValues;
	}

	/**
	 * Use {@code gemini/<name>.json} among the test resources.
	 * @param name a name such as {@code refund} or {@code orders/refund}
	 * @return the recording
	 */
	public static Recording named(String name) {
		Assert.isTrue(!name.isBlank() && NAME.matcher(name).matches(),
				() -> "A recording needs a name such as 'refund' or 'orders/refund', not '" + name + "'");
		String fileName = name.endsWith(".json") ? name : name + ".json";
		return new Recording((settings) -> RecordingFile.amongTestResources(fileName, settings), VolatileValues.NONE);
	}

	/**
	 * Use a file anywhere.
	 * @param file the file
	 * @return the recording
	 */
	public static Recording at(Path file) {
		return new Recording((settings) -> new RecordingFile(file, null), VolatileValues.NONE);
	}

	/**
	 * Let a request hold any value in some places.
	 * @param paths JSON paths, in which {@code *} is any one name or index and {@code ..}
	 * any depth, such as {@code $..response.shippedAt}
	 * @return the new recording
	 */
	public Recording withVolatilePaths(String... paths) {
		return new Recording(this.file, this.volatileValues.andPaths(paths));
	}

	/**
	 * Let parts of a request's strings differ, such as today's date in a prompt.
	 * @param patterns regular expressions for those parts
	 * @return the new recording
	 */
	public Recording withVolatileText(String... patterns) {
		return new Recording(this.file, this.volatileValues.andText(patterns));
	}

	RecordingFile file(PropertyResolver settings) {
		return this.file.apply(settings);
	}

	VolatileValues volatileValues() {
		return this.volatileValues;
	}

}
