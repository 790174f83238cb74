package dev.geminitools.internal.transport;

/**
 * How far an attempt has come. Until its request is on a connection, Gemini knows nothing
 * of it, so a delay is a connection fault and the request can be sent again.
 */
enum Stage {

	/** The SDK or the application's interceptors are at work. */
	PREPARING("The connection to Gemini failed"),

	/** The credentials are asked for a token. */
	AUTHORIZING("The access token for Vertex AI could not be fetched"),

	/** From the DNS lookup to the end of the TLS handshake. */
	CONNECTING("The connection to Gemini could not be made"),

	/** The request is on a connection. */
	SENT("The connection to Gemini failed");

	private final String fault;

	Stage(String fault) {
		this.fault = fault;
	}

	String fault() {
		return this.fault;
	}

}
