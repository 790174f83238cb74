package dev.geminitools.internal.transport;

import com.google.genai.Client;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.HttpOptions;
import org.springframework.util.ClassUtils;

import dev.geminitools.internal.support.UnsupportedLibraryException;

/**
 * What differs between the SDK's releases.
 */
public final class SdkVersion {

	// The SDK has this method from 2.7.0. Release 1.x does not need it, since its default
	// API version is the starter's.
	private static final boolean TELLS_DEFAULT_API_VERSION = ClassUtils.hasMethod(Client.class, "isDefaultApiVersion");

	private SdkVersion() {
	}

	// Spring AI 2.0 brings an older SDK, which would otherwise fail at the first request.
	public static void requireRecent() {
		try {
			GenerateContentConfig.builder().automaticContinuation(false);
		}
		catch (NoSuchMethodError ex) {
			// The error is not kept as the cause, because Boot would report it in place
			// of this remedy.
			throw new UnsupportedLibraryException(
					"An old com.google.genai:google-genai is on the class path. Missing: " + ex.getMessage() + ".",
					"Use 1.80.0 or newer: declare gemini-starter before Spring AI's Google modules, or set the version in your dependency management.");
		}
	}

	// The version whose rules are known. The SDK's default differs between its releases.
	public static String apiVersion(boolean vertexAi) {
		return vertexAi ? "v1beta1" : "v1beta";
	}

	// Sets the starter's API version, unless the client has chosen one.
	static HttpOptions.Builder withApiVersion(HttpOptions.Builder http, Client client) {
		boolean open = TELLS_DEFAULT_API_VERSION && client.isDefaultApiVersion();
		return open ? http.apiVersion(apiVersion(client.vertexAI())) : http;
	}

}
