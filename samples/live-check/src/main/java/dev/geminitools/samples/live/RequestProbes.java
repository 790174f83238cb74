package dev.geminitools.samples.live;

import java.util.List;
import java.util.Map;

import tools.jackson.databind.json.JsonMapper;

/**
 * Requests on either side of the rules for deadlines, tiers, addresses, empty text,
 * thinking levels, array sizes and large numbers.
 */
final class RequestProbes {

	// The first integer that a double cannot hold.
	private static final String LARGE_NUMBER = "9007199254740993";

	private static final String CLOUD_STORAGE = "{'fileData':{'mimeType':'image/png','fileUri':'gs://bucket/a.png'}}";

	private final String model;

	private RequestProbes(String model) {
		this.model = model;
	}

	static List<Probe> all(String model) {
		RequestProbes probes = new RequestProbes(model);
		return List.of(probes.deadline(8), probes.deadline(10), probes.deadline(11),
				probes.of("service tier in the body", user("{'text':'Say hi'}"), ",'serviceTier':'standard'"),
				probes.of("Cloud Storage address", user("{'text':'Describe it'}," + CLOUD_STORAGE), ""),
				probes.of("Cloud Storage address in a result",
						afterLookup("Describe it", "{},'parts':[" + CLOUD_STORAGE + "]"), ""),
				probes.of("empty text", user("{'text':''}"), ",'systemInstruction':{'parts':[{'text':'Say hi'}]}"),
				probes.of("minimal thinking", user("{'text':'Say hi'}"),
						",'generationConfig':{'thinkingConfig':{'thinkingLevel':'MINIMAL'}}"),
				probes.maxItems(900), probes.maxItems(1000), probes.largeNumber());
	}

	// The prompt names the deadline, because a recording holds no header.
	private Probe deadline(int seconds) {
		return new Probe("deadline of " + seconds + " s", this.model,
				body(user("{'text':'Say the number " + seconds + "'}"), ""), null,
				Map.of("X-Server-Timeout", String.valueOf(seconds)));
	}

	private Probe maxItems(int count) {
		return of("maxItems of " + count, user("{'text':'Say hi'}"),
				declaring("{'type':'array','items':{'type':'string'},'maxItems':" + count + "}"));
	}

	private Probe largeNumber() {
		String contents = afterLookup("Look up the id, and call probe with all its digits",
				"{'id':" + LARGE_NUMBER + "}");
		String forced = declaring("{'type':'string'}") + ",'toolConfig':{'functionCallingConfig':{'mode':'ANY'}}";
		return new Probe("integer above 2^53 in a result", this.model, body(contents, forced),
				JsonMapper.shared().createObjectNode().put("value", LARGE_NUMBER));
	}

	private Probe of(String name, String contents, String members) {
		return new Probe(name, this.model, body(contents, members), null);
	}

	private static String body(String contents, String members) {
		return ("{'contents':[" + contents + "]" + members + "}").replace('\'', '"');
	}

	private static String user(String parts) {
		return "{'role':'user','parts':[" + parts + "]}";
	}

	private static String afterLookup(String prompt, String response) {
		return user("{'text':'" + prompt + "'}") + ",{'role':'model','parts':[{'functionCall':{'name':'lookup'},"
				+ "'thoughtSignature':'skip_thought_signature_validator'}]},"
				+ user("{'functionResponse':{'name':'lookup','response':" + response + "}}");
	}

	private static String declaring(String value) {
		return ",'tools':[{'functionDeclarations':[{'name':'probe','parametersJsonSchema':"
				+ "{'type':'object','properties':{'value':" + value + "},'required':['value']}}]}]";
	}

}
