package dev.geminitools.capability;

/**
 * The service that a client talks to.
 *
 * @since 0.1.0
 */
public enum GeminiBackend {

	/**
	 * The Gemini Developer API.
	 */
	DEVELOPER_API("the Gemini Developer API"),

	/**
	 * Vertex AI.
	 */
	VERTEX_AI("Vertex AI");

	private final String displayName;

	GeminiBackend(String displayName) {
		this.displayName = displayName;
	}

	public String displayName() {
		return this.displayName;
	}

}
