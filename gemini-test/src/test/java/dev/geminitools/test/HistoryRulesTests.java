package dev.geminitools.test;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;

class HistoryRulesTests {

	// A turn is "role:part,part". A part is text, empty, image, call.NAME[.ID] with ! if
	// it is signed, or result.NAME[.ID].
	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			m | {'text':''} |
			vertex/m | {'text':''} | must have a text parameter
			vertex/m | {'text':''},{'text':'Hello'} |
			""")
	void vertexAiRefusesAUserTurnOfEmptyText(String model, String parts, String message) {
		Requests.assertOutcome(Requests.of(model, "{'contents':[{'role':'user','parts':[" + parts + "]}]}"), message);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			m | model:call.a.1!,call.b.2 user:result.b.2,result.a.1 |
			m | model:call.a!,call.b user:result.a,result.b |
			m | model:call.a!,call.b user:result.b,result.a | in id and name
			m | model:call.a.1! user:result.a.2 | in id and name
			m | model:call.a.1! user:result.b.1 | in id and name
			m | model:call.a.1! user:result.a | in id and name
			m | model:call.a! user:result.a.1 | in id and name
			m | model:call.a!,call.b user:result.a user:result.b | number of function response parts
			m | model:call.a! user:text | number of function response parts
			gemini-2.0-flash | model:call.a user:result.b |
			gemini-2.5-flash | model:call.a user:result.b | in id and name
			m | user:result.a | immediately after a function call
			m | user:call.a! user:result.a | belong in a model turn
			m | model:call.a user:result.a | missing a thought_signature
			m | model:call.a,call.b! user:result.a,result.b | missing a thought_signature
			m | model:call.a user:result.a model:call.b! user:result.b | missing a thought_signature
			m | model:call.a user:result.a model:text user:text |
			gemini-2.5-flash | model:call.a user:result.a |
			m | model:call.a! function:result.a | valid role
			m | system:text | valid role
			gemini-3.6-flash | model:text | ending with a model turn
			gemini-4-neon | model:text | ending with a model turn
			gemini-3.5-flash | model:text |
			gemini-3.6-flash | model:call.a! user:result.a,text | ending with a model turn
			gemini-3.5-flash | model:call.a! user:result.a,text |
			gemini-3.5-flash-lite | model:text | ending with a model turn
			gemini-3.6-flash | model:call.a! user:text,result.a |
			gemini-3.6-flash | model:text user:empty | ending with a model turn
			gemini-3.6-flash | model:empty |
			vertex/gemini-3.6-flash | model:call.a! user:result.a,image | ending with a model turn
			vertex/gemini-3.6-flash | model:call.a! user:result.a user:text,image |
			vertex/gemini-2.5-flash | model:call.a user:result.a,image |
			gemini-3.8-flash | model:call.a! user:result.a,image |
			""")
	void turnsMustPairUp(String model, String turns, String message) {
		String contents = Stream.of(turns.split(" "))
			.map((turn) -> turn.split(":"))
			.map((turn) -> "{'role':'%s','parts':[%s]}".formatted(turn[0],
					Stream.of(turn[1].split(",")).map(HistoryRulesTests::part).collect(Collectors.joining(","))))
			.collect(Collectors.joining(","));
		Requests.assertOutcome(history(model, contents), message);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			m        | [] | contents.parts must not be empty
			m        | [{'thoughtSignature':'AA=='}] | required oneof field 'data'
			m        | [{'text':'a','inlineData':{}}] | required oneof field 'data'
			m        | [{'text':''}] |
			m        | [{'toolCall':{}}] |
			vertex/m | [{'toolCall':{}}] | Unknown name "toolCall"
			""")
	void partsMustHoldData(String model, String parts, String message) {
		Requests.assertOutcome(history(model, "{'role':'model','parts':" + parts + "}," + Requests.HELLO), message);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			gemini-3.8-flash | 'cachedContent':'cachedContents/a', | user |
			gemini-flash-latest | 'cachedContent':'cachedContents/a', | user |
			gemini-3.8-flash | 'cachedContent':'cachedContents/a', | model | immediately after a function call
			gemini-3.8-flash | `` | user | immediately after a function call
			gemini-4-neon | 'cachedContent':'cachedContents/a', | user | Explicit caching is not supported
			""")
	void historyMayStartWithTheResultOfACachedCall(String model, String cache, String role, String message) {
		Requests.assertOutcome(
				Requests.of(model,
						"{%s'contents':[{'role':'%s','parts':[%s]}]}".formatted(cache, role, part("result.a.1"))),
				message);
	}

	@Test
	void requestNeedsContents() {
		assertThat(Requests.of("m", "{}").rejection()).contains("contents is not specified");
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			'response':[1] | must be an object
			'response':{'a':[{'$ref':'#/x'}]} | does not match to a display_name
			'response':{'a':{'$ref':'x.png'}},'parts':[{'inlineData':{'displayName':'x.png'}}] |
			""")
	void resultIsAnObjectWithoutStrayReferences(String fields, String message) {
		Requests.assertOutcome(
				history("m",
						"{'role':'model','parts':[" + part("call.a!")
								+ "]},{'role':'user','parts':[{'functionResponse':{'name':'a'," + fields + "}}]}"),
				message);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			m        | skip_thought_signature_validator |
			vertex/m | skip_thought_signature_validator |
			vertex/m | c2tpcF90aG91Z2h0X3NpZ25hdHVyZV92YWxpZGF0b3I= |
			m        | context_engineering_is_the_way_to_go |
			m        | Y29udGV4dF9lbmdpbmVlcmluZ19pc190aGVfd2F5X3RvX2dv |
			vertex/m | context_engineering_is_the_way_to_go | Invalid thought signature
			m        | b3RoZXI= | Invalid thought signature
			m        | not base64 | Base64 decoding failed
			gemini-3.1-flash-lite | b3RoZXI= |
			""")
	void onlyAPlaceholderMayReplaceAnIssuedSignature(String model, String signature, String message) {
		Requests.assertOutcome(signedCall(model, "mock-call-1-1", signature), message);
	}

	@Test
	void signatureFromElsewherePasses() {
		assertThat(signedCall("m", "stored-1", "b3RoZXI=").rejection()).isNull();
	}

	@Test
	void issuedSignatureMustComeBackUnchanged() {
		String signature = Signatures.sign("mock-call-1-1");
		byte[] bytes = Base64.getDecoder().decode(signature);
		assertThat(signedCall("m", "mock-call-1-1", Base64.getUrlEncoder().encodeToString(bytes)).rejection()).isNull();
		assertThat(signedCall("m", "renamed", signature).rejection()).isNull();
		assertThat(signedCall("m", "mock-call-2-1", signature).rejection()).isEqualTo("Invalid thought signature.");
		byte[] truncated = Arrays.copyOf(bytes, bytes.length - 1);
		byte[] readAsText = new String(bytes, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8);
		byte[] encodedTwice = signature.getBytes(StandardCharsets.UTF_8);
		assertThat(List.of(truncated, readAsText, encodedTwice))
			.extracting(
					(altered) -> signedCall("m", "renamed", Base64.getEncoder().encodeToString(altered)).rejection())
			.containsOnly("Invalid thought signature.");
	}

	private static RecordedRequest signedCall(String model, String id, String signature) {
		return history(model,
				"{'role':'model','parts':[{'functionCall':{'name':'a','id':'" + id + "'},'thought_signature':'"
						+ signature + "'}]},{'role':'user','parts':[" + part("result.a." + id) + "]}");
	}

	private static RecordedRequest history(String model, String contents) {
		return Requests.of(model, "{'contents':[" + Requests.HELLO + "," + contents + "]}");
	}

	private static String part(String shorthand) {
		String[] words = shorthand.replace("!", "").split("\\.");
		if (words.length == 1) {
			return switch (shorthand) {
				case "image" -> "{'inlineData':{'mimeType':'image/png','data':'AA=='}}";
				case "empty" -> "{'text':''}";
				default -> "{'text':'Hello'}";
			};
		}
		String identity = "'name':'" + words[1] + "'" + ((words.length > 2) ? ",'id':'" + words[2] + "'" : "");
		return words[0].equals("result") ? "{'functionResponse':{" + identity + ",'response':{}}}" : "{'functionCall':{"
				+ identity + "}" + (shorthand.endsWith("!") ? ",'thoughtSignature':'AA=='}" : "}");
	}

}
