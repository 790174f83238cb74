package dev.geminitools.internal.support;

/**
 * A library on the class path is of a version that the starter cannot work with.
 */
public final class UnsupportedLibraryException extends IllegalStateException {

	private static final long serialVersionUID = 1L;

	private final String problem;

	private final String remedy;

	public UnsupportedLibraryException(String problem, String remedy) {
		super(problem + " " + remedy);
		this.problem = problem;
		this.remedy = remedy;
	}

	// For an incompatible change in Spring AI or the SDK that VersionCheck did not catch.
	public static UnsupportedLibraryException drift(String finding) {
		return new UnsupportedLibraryException(
				"gemini-starter does not support this version of Spring AI or google-genai: " + finding + ".",
				"Use the versions that gemini-starter brings, or a newer gemini-starter. To go on with Spring AI's "
						+ "own model meanwhile, set gemini-tools.enabled=false.");
	}

	public String problem() {
		return this.problem;
	}

	public String remedy() {
		return this.remedy;
	}

}
