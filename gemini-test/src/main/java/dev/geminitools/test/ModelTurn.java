package dev.geminitools.test;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;

import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import tools.jackson.databind.node.ObjectNode;

/**
 * One message of the model, rendered as the requested model would send it. Its nodes are
 * never changed, because replies are shared between requests.
 *
 * @param parts the parts, one for each chunk
 * @param finishReason the reason that the test chose, empty for none, or {@code null} for
 * the default
 * @param usage the token counts that the test chose
 * @param findings the last candidate's other fields, such as its grounding metadata
 * @param continuation the name of the token that the turn ends with
 */
record ModelTurn(List<Part> parts, @Nullable String finishReason, ObjectNode usage, ObjectNode findings,
		@Nullable String continuation) implements Content {

	static final ModelTurn EMPTY = new ModelTurn(List.of(), null, Json.object(), Json.object(), null);

	static final String CITATIONS = "citationMetadata";

	private static final String SIGNATURE = "thoughtSignature";

	// The counts that add up to totalTokenCount. Cached tokens are part of
	// promptTokenCount.
	private static final List<String> TOTAL = List.of("promptTokenCount", "candidatesTokenCount", "thoughtsTokenCount",
			"toolUsePromptTokenCount");

	ModelTurn and(ObjectNode part, boolean verbatim) {
		List<Part> parts = new ArrayList<>(this.parts);
		parts.add(new Part(part, verbatim, null));
		return new ModelTurn(parts, this.finishReason, this.usage, this.findings, this.continuation);
	}

	ModelTurn withCheckpoint(String name) {
		Assert.state(!this.parts.isEmpty(), "A checkpoint must follow a part");
		List<Part> parts = new ArrayList<>(this.parts);
		Part last = parts.remove(parts.size() - 1);
		parts.add(new Part(last.json(), last.verbatim(), name));
		return new ModelTurn(parts, this.finishReason, this.usage, this.findings, this.continuation);
	}

	ModelTurn withContinuation(String name) {
		return new ModelTurn(this.parts, Objects.requireNonNullElse(this.finishReason, "CONTINUATION"), this.usage,
				this.findings, name);
	}

	ModelTurn withFinishReason(String finishReason) {
		return new ModelTurn(this.parts, finishReason, this.usage, this.findings, this.continuation);
	}

	ModelTurn withTokens(String kind, int count) {
		return new ModelTurn(this.parts, this.finishReason, this.usage.deepCopy().put(kind, count), this.findings,
				this.continuation);
	}

	ModelTurn withFindings(Consumer<ObjectNode> change) {
		ObjectNode findings = this.findings.deepCopy();
		change.accept(findings);
		return new ModelTurn(this.parts, this.finishReason, this.usage, findings, this.continuation);
	}

	String answer() {
		return this.parts.stream()
			.filter(Part::isAnswer)
			.map((part) -> Json.text(part.json(), "text"))
			.collect(Collectors.joining());
	}

	@Override
	public String body(RecordedRequest request, long serial) {
		List<ObjectNode> parts = complete(joinText(), request, serial);
		if (signsText(request)) {
			parts.get(parts.size() - 1).put(SIGNATURE, Signatures.sign("text-" + serial));
		}
		return response(request, serial, parts, usageOf(request), true, null);
	}

	@Override
	public List<List<String>> chunks(RecordedRequest request, long serial, boolean cutShort) {
		List<ObjectNode> parts = complete(this.parts, request, serial);
		ObjectNode usage = usageOf(request);
		boolean finishes = (this.finishReason != null) ? !this.finishReason.isEmpty() : !cutShort;
		if (parts.isEmpty()) {
			return (cutShort && !finishes) ? List.of()
					: List.of(List.of(response(request, serial, parts, usage, true, null)));
		}
		boolean closes = finishes && isGemini3(request) && !this.parts.get(parts.size() - 1).verbatim();
		List<List<String>> chunks = new ArrayList<>();
		for (int i = 0; i < parts.size(); i++) {
			boolean last = i == parts.size() - 1;
			String chunk = response(request, serial, List.of(parts.get(i)), usage,
					last && !closes && (finishes || !cutShort), this.parts.get(i).checkpoint());
			chunks.add((last && closes) ? List.of(chunk, closingChunk(request, serial, usage)) : List.of(chunk));
		}
		return chunks;
	}

	@Override
	public String toString() {
		return this.parts.stream().map(Part::json).toList().toString();
	}

	private String closingChunk(RecordedRequest request, long serial, ObjectNode usage) {
		ObjectNode part = Json.object().put("text", "");
		if (signsText(request)) {
			part.put(SIGNATURE, Signatures.sign("text-" + serial));
		}
		return response(request, serial, List.of(part), usage, true, null);
	}

	private List<Part> joinText() {
		List<Part> joined = new ArrayList<>();
		boolean afterText = false;
		for (Part part : this.parts) {
			boolean text = part.isAnswer() && !part.verbatim();
			String before = (text && afterText) ? Json.text(joined.remove(joined.size() - 1).json(), "text") : "";
			joined.add(text ? new Part(Json.object().put("text", before + Json.text(part.json(), "text")), false, null)
					: part);
			afterText = text;
		}
		return joined;
	}

	// Gemini 3 gives each call an id, and signs the first.
	private List<ObjectNode> complete(List<Part> parts, RecordedRequest request, long serial) {
		List<ObjectNode> completed = new ArrayList<>();
		int calls = 0;
		for (Part part : parts) {
			ObjectNode json = part.json().deepCopy();
			if (json.get("functionCall") instanceof ObjectNode call) {
				calls++;
				if (!part.verbatim() && isGemini3(request)) {
					String id = Signatures.CALL_ID_PREFIX + serial + "-" + calls;
					call.put("id", id);
					if (calls == 1) {
						json.put(SIGNATURE, Signatures.sign(id));
					}
				}
			}
			completed.add(json);
		}
		return completed;
	}

	private boolean signsText(RecordedRequest request) {
		if (this.parts.isEmpty() || this.parts.stream().anyMatch((part) -> part.json().has("functionCall"))) {
			return false;
		}
		Part last = this.parts.get(this.parts.size() - 1);
		return last.isAnswer() && !last.verbatim() && isGemini3(request);
	}

	// A token is about four characters.
	private ObjectNode usageOf(RecordedRequest request) {
		ObjectNode usage = Json.object()
			.put("promptTokenCount",
					request.rawBody().length() / 4 + this.usage.path("cachedContentTokenCount").asInt(0))
			.put("candidatesTokenCount",
					this.parts.stream().mapToInt((part) -> part.json().toString().length() / 4).sum())
			.setAll(this.usage);
		return usage.put("totalTokenCount", TOTAL.stream().mapToInt((kind) -> usage.path(kind).asInt(0)).sum());
	}

	private String response(RecordedRequest request, long serial, List<ObjectNode> parts, ObjectNode usage,
			boolean last, @Nullable String checkpoint) {
		ObjectNode response = Json.object();
		ObjectNode candidate = response.putArray("candidates").addObject();
		ObjectNode content = candidate.putObject("content").put("role", "model");
		if (!parts.isEmpty()) {
			content.putArray("parts").addAll(parts);
		}
		if (last && !"".equals(this.finishReason)) {
			candidate.put("finishReason", (this.finishReason != null) ? this.finishReason : "STOP");
		}
		if (last) {
			candidate.setAll(this.findings);
		}
		if (candidate.has(CITATIONS) && !request.isVertexAi()) {
			candidate.putObject(CITATIONS).set("citationSources", this.findings.path(CITATIONS).path("citations"));
		}
		String token = (last && this.continuation != null) ? this.continuation : checkpoint;
		if (token != null) {
			candidate.put(Continuations.TOKEN,
					Continuations.issue(token, request, last && "MAX_TOKENS".equals(this.finishReason)));
		}
		candidate.put("index", 0);
		response.set("usageMetadata", usage);
		return response.put("modelVersion", request.servedModel().name())
			.put("responseId", "mock-response-" + serial)
			.toString();
	}

	private static boolean isGemini3(RecordedRequest request) {
		return request.servedModel().isGemini3OrNewer();
	}

	record Part(ObjectNode json, boolean verbatim, @Nullable String checkpoint) {

		boolean isAnswer() {
			return this.json.has("text") && !this.json.path("thought").booleanValue(false);
		}

	}

}
