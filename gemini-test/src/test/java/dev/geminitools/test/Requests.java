package dev.geminitools.test;

import java.util.Map;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Builds requests from JSON in which single quotes stand for double ones.
 */
final class Requests {

	static final String HELLO = "{'role':'user','parts':[{'text':'Hello'}]}";

	private Requests() {
	}

	// A model is on Vertex AI if "vertex/" precedes it.
	static RecordedRequest of(String model, String body) {
		String path = model.startsWith("vertex/") ? "/v1beta1/publishers/google/models/" + model.substring(7)
				: "/v1beta/models/" + model;
		return new RecordedRequest("POST", path + ":generateContent", Map.of(), body.replace('\'', '"'));
	}

	static RecordedRequest withFields(String model, String fields) {
		return of(model, "{'contents':[" + HELLO + "]," + fields + "}");
	}

	static RecordedRequest declaring(String model, String declarations) {
		return withFields(model, "'tools':[{'functionDeclarations':[" + declarations + "]}]");
	}

	static void assertOutcome(RecordedRequest request, String expectedRejection) {
		if (expectedRejection != null) {
			assertThat(request.rejection()).contains(expectedRejection);
		}
		else {
			assertThat(request.rejection()).isNull();
		}
	}

}
