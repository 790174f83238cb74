package dev.geminitools.schema;

import java.io.IOException;
import java.io.UncheckedIOException;

import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

import dev.geminitools.test.MockGeminiServer;
import dev.geminitools.test.Reply;

/**
 * Sends schemas as they are to {@link MockGeminiServer}, whose rules are written apart
 * from the post-processor's.
 */
final class StrictGemini implements AutoCloseable {

	private final MockGeminiServer server = MockGeminiServer.start();

	private final OkHttpClient client = new OkHttpClient();

	StrictGemini() {
		this.server.stopRecording();
		this.server.respondWith((request) -> Reply.text("{}"));
	}

	// Empty if the schema is accepted.
	String objectionToTool(String schema) {
		return post(
				"\"tools\":[{\"functionDeclarations\":[{\"name\":\"run\",\"parametersJsonSchema\":" + schema + "}]}]");
	}

	String objectionToOutput(String schema) {
		return post("\"generationConfig\":{\"responseMimeType\":\"application/json\",\"responseJsonSchema\":" + schema
				+ "}");
	}

	private String post(String member) {
		String body = "{\"contents\":[{\"role\":\"user\",\"parts\":[{\"text\":\"Go\"}]}]," + member + "}";
		Request request = new Request.Builder()
			.url(this.server.baseUrl() + "/v1beta/models/gemini-3-flash-preview:generateContent")
			.header("x-goog-api-key", "test")
			.post(RequestBody.create(body, MediaType.get("application/json")))
			.build();
		try (Response response = this.client.newCall(request).execute()) {
			String reply = response.body().string();
			return response.isSuccessful() ? "" : response.code() + " " + reply;
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
	}

	@Override
	public void close() {
		this.client.connectionPool().evictAll();
		this.server.close();
	}

}
