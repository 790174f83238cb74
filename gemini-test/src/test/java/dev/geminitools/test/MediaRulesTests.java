package dev.geminitools.test;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;

class MediaRulesTests {

	private static final String IMAGE = "{'inlineData':{'mimeType':'image/png','displayName':'a'}}";

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			gemini-3-flash-preview | image/png |
			vertex/gemini-4-argon | application/pdf |
			gemini-3.8-flash | audio/wav |
			gemini-3.8-flash | video/mp4 |
			gemini-3.8-flash | application/vnd.openxmlformats-officedocument.spreadsheetml.sheet |
			gemini-3.8-flash | image/svg+xml | image/svg+xml is not supported in `function_response.parts`
			gemini-3.8-flash | text/plain;charset=utf-8 | is not supported in
			vertex/gemini-3.8-flash | video/mp4 | video/mp4 is not supported in
			gemini-2.5-flash | image/png | Multimodal function responses are not supported for this model.
			vertex/gemini-2.5-flash | image/png | `function_response.parts` is not supported for this model
			""")
	void resultHoldsMediaOfSomeTypesFromGemini3(String model, String type, String message) {
		Requests.assertOutcome(result(model, "{}", "{'inline_data':{'mime_type':'" + type + "','data':'AA=='}}"),
				message);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			vertex/m | gs://bucket/a.png |
			vertex/m | https://example.com/a.png | Cannot fetch content
			m | gs://bucket/a.png | Referencing Google Cloud Storage files directly is not supported
			m | https://generativelanguage.googleapis.com/v1beta/files/a |
			""")
	void eachBackendFetchesOnlyItsOwnAddressesForAResult(String model, String uri, String message) {
		Requests.assertOutcome(result(model, "{}", "{'fileData':{'mimeType':'image/png','fileUri':'" + uri + "'}}"),
				message);
	}

	@Test
	void displayNameIsUniqueAndUsedOnce() {
		assertThat(result("m", "{}", IMAGE + "," + IMAGE).rejection()).contains("is not unique");
		assertThat(result("m", "{'x':{'$ref':'a'},'y':{'$ref':'a'}}", IMAGE).rejection()).contains("more than once");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			text/plain |
			audio/pcm;rate=16000 |
			text/plain; charset=utf-8 | Unsupported MIME type: text/plain; charset=utf-8
			""")
	void typeOfAnOrdinaryPartHasNoCharset(String type, String message) {
		Requests.assertOutcome(
				Requests.of("m", "{'contents':[{'parts':[{'inlineData':{'mimeType':'" + type + "'}}]}]}"), message);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			m | image/png | gs://bucket/a | Referencing Google Cloud Storage files directly is not supported
			m | image/gif | https://example.com/a |
			vertex/m | image/heic | gs://bucket/a |
			vertex/m | application/pdf | gs://bucket/a |
			vertex/m | video/mp4 | gs://bucket/a |
			vertex/m | image/gif | gs://bucket/a | Unsupported MIME type: image/gif
			vertex/m | application/msword | gs://bucket/a | Unsupported MIME type: application/msword
			""")
	void ordinaryPartFollowsTheBackend(String model, String type, String uri, String message) {
		Requests.assertOutcome(
				Requests.of(model,
						"{'contents':[{'parts':[{'fileData':{'mimeType':'" + type + "','fileUri':'" + uri + "'}}]}]}"),
				message);
	}

	private static RecordedRequest result(String model, String response, String parts) {
		return Requests.of(model, """
				{'contents':[%s,{'role':'model','parts':[{'functionCall':{'name':'a'},'thoughtSignature':'AA=='}]},
				{'role':'user','parts':[{'functionResponse':{'name':'a','response':%s,'parts':[%s]}}]}]}"""
			.formatted(Requests.HELLO, response, parts));
	}

}
