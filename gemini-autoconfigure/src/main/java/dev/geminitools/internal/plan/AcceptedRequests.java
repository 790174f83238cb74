package dev.geminitools.internal.plan;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.genai.types.GenerateContentConfig;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.support.Json;
import dev.geminitools.tool.BuiltinTool;

/**
 * Remembers which schemas each model has lately accepted, and with which options, so that
 * {@link BareRefusal} does not blame those schemas for a 400 without a reason.
 */
final class AcceptedRequests {

	private static final int MAX_REQUESTS = 256;

	// Gemini's limits move, so an old acceptance proves nothing.
	private static final Duration TRUSTED_FOR = Duration.ofMinutes(10);

	private final Cache<Schemas, Options> accepted = CacheBuilder.newBuilder()
		.maximumSize(MAX_REQUESTS)
		.expireAfterWrite(TRUSTED_FOR.toSeconds(), TimeUnit.SECONDS)
		.build();

	void add(RequestPlan plan) {
		this.accepted.put(Schemas.of(plan), Options.of(plan));
	}

	// The names of the options that differ from those of the last accepted request with
	// the same schemas. Null when there is no such request.
	@Nullable List<String> changedOptions(RequestPlan plan) {
		Options earlier = this.accepted.getIfPresent(Schemas.of(plan));
		if (earlier == null) {
			return null;
		}
		JsonNode before = earlier.toJson();
		JsonNode now = Options.of(plan).toJson();
		return Stream.concat(before.propertyNames().stream(), now.propertyNames().stream())
			.distinct()
			.filter((name) -> !before.path(name).equals(now.path(name)))
			.toList();
	}

	// "forced" is part of the key, because Gemini's limit on a schema's complexity is
	// lower when a call is forced.
	private record Schemas(String model, boolean forced, int tools, int answer) {

		static Schemas of(RequestPlan plan) {
			int tools = 0;
			for (ToolDeclaration function : plan.declared().functions()) {
				tools = 31 * tools + Objects.hash(function.name(), function.schema().json());
			}
			return new Schemas(plan.capabilities().model(), plan.choice().isForced(), tools,
					Objects.hashCode(plan.responseSchema()));
		}

	}

	private record Options(GenerateContentConfig config, Collection<BuiltinTool> builtins, FunctionChoice choice) {

		static Options of(RequestPlan plan) {
			return new Options(plan.config(), plan.declared().builtins(), plan.choice());
		}

		JsonNode toJson() {
			ObjectNode json = (ObjectNode) Json.MAPPER.readTree(this.config.toJson());
			return json.remove(List.of("tools", "toolConfig"))
				.put("the tool choice", this.choice.toString())
				.set("the built-in tools",
						Json.array(this.builtins.stream().<JsonNode>map(BuiltinTool::toJson).toList()));
		}

	}

}
