package dev.geminitools.samples.live;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.schema.GeminiSchemaPostProcessor;
import dev.geminitools.schema.ProcessedSchema;

/**
 * Each repair rule's schema before and after its repair, and a forced call for each kind
 * of argument.
 */
final class SchemaProbes {

	private static final JsonMapper JSON = JsonMapper.shared();

	private static final Map<String, String> REFUSED = new TreeMap<>(Map.ofEntries(
			Map.entry("undeclared-required",
					"{'type':'object','properties':{'a':{'type':'string'}},'required':['a','b']}"),
			Map.entry("required-in-branch",
					"{'type':'object','properties':{'a':{},'b':{}},'oneOf':[{'required':['a']},{'required':['b']}]}"),
			Map.entry("exclusive-bound", withProperty("{'type':'number','minimum':0,'exclusiveMinimum':true}")),
			Map.entry("tuple", withProperty("{'type':'array','items':[{'type':'string'}],'additionalItems':false}")),
			Map.entry("dialect",
					"{'$schema':'http://json-schema.org/draft-07/schema#','type':'object','properties':{'a':{'items':[{}]}}}"),
			Map.entry("reference-loop", "{'type':'object','properties':{'next':{'$ref':'#'}},'required':['next']}"),
			Map.entry("reference-target",
					"{'type':'object','properties':{'a':{'type':'string'},'b':{'$ref':'#/properties/a'}}}"),
			Map.entry("dangling-reference", withProperty("{'$ref':'#/$defs/gone'}")),
			Map.entry("dynamic-reference",
					"{'$dynamicAnchor':'n','type':'object','properties':{'a':{'$dynamicRef':'#n'}},'required':['b']}"),
			Map.entry("depth", "{'type':'object','properties':{'a':".repeat(24) + "{}" + "}}".repeat(24)),
			Map.entry("broken-part", withProperty("{'type':'any'}")),
			Map.entry("tool-root", "{'properties':{'a':{'type':'string'}}}"),
			Map.entry("above-loosened", withProperty("{'oneOf':[{'type':'string'},{'$ref':'#/$defs/gone'}]}"))));

	private SchemaProbes() {
	}

	static List<Probe> all(String model) {
		List<Probe> probes = new ArrayList<>();
		REFUSED.forEach((rule, quoted) -> {
			String schema = quoted.replace('\'', '"');
			ProcessedSchema repaired = new GeminiSchemaPostProcessor().processToolSchema(schema);
			Assert.state(repaired.repairs().stream().anyMatch((repair) -> repair.rule().equals(rule)),
					() -> "The schema for " + rule + " does not need that rule");
			probes.add(new Probe(rule + ", before repair", model, request("Say hello.", schema).toString(), null));
			probes.add(
					new Probe(rule + ", after repair", model, request("Say hello.", repaired.json()).toString(), null));
		});
		probes.add(forced(model, "integer enum", "{'type':'integer','enum':[10,20,30]}", "20"));
		probes.add(forced(model, "referenced object", "{'$ref':'#/$defs/place'}", "{'city':'Oslo'}"));
		probes
			.add(forced(model, "union", "{'oneOf':[{'type':'integer'},{'$ref':'#/$defs/place'}]}", "{'city':'Rome'}"));
		probes.add(forced(model, "map", "{'type':'object','additionalProperties':{'type':'integer'}}",
				"{'tea':3,'cake':5}"));
		return probes;
	}

	private static String withProperty(String schema) {
		return "{'type':'object','properties':{'a':" + schema + "}}";
	}

	private static Probe forced(String model, String kind, String type, String value) {
		String schema = "{'type':'object','properties':{'a':" + type
				+ "},'required':['a'],'$defs':{'place':{'type':'object','properties':{'city':{'type':'string'}},'required':['city']}}}";
		JsonNode arguments = JSON.readTree(("{'a':" + value + "}").replace('\'', '"'));
		ObjectNode request = request("Call probe with exactly these arguments: " + arguments,
				schema.replace('\'', '"'));
		request.putObject("toolConfig").putObject("functionCallingConfig").put("mode", "ANY");
		return new Probe("forced call, " + kind, model, request.toString(), arguments);
	}

	private static ObjectNode request(String prompt, String schema) {
		ObjectNode request = JSON.createObjectNode();
		request.putArray("contents").addObject().put("role", "user").putArray("parts").addObject().put("text", prompt);
		request.putArray("tools")
			.addObject()
			.putArray("functionDeclarations")
			.addObject()
			.put("name", "probe")
			.put("description", "Takes a value")
			.set("parametersJsonSchema", JSON.readTree(schema));
		return request;
	}

}
