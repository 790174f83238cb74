package dev.geminitools.internal.findings;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

import dev.geminitools.chat.GeminiResponse.Citation;
import dev.geminitools.chat.GeminiResponse.CodeRun;
import dev.geminitools.chat.GeminiResponse.SafetyRating;
import dev.geminitools.chat.GeminiResponse.Source;
import dev.geminitools.chat.GeminiResponse.Span;
import dev.geminitools.chat.GeminiResponse.UrlStatus;
import dev.geminitools.internal.history.Parts;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.wire.ReplyCandidate;

/**
 * Collects one candidate's thoughts and what its built-in tools found.
 */
public final class FindingsReader {

	private final List<Source> sources = new ArrayList<>();

	private final Set<String> queries = new LinkedHashSet<>();

	private final List<CodeRun> codeRuns = new ArrayList<>();

	private final Set<Findings.SourceDetail> details = new LinkedHashSet<>();

	private String searchEntryPoint = "";

	private FindingsReader() {
	}

	public static Findings read(ReplyCandidate candidate, boolean streamed) {
		FindingsReader reader = new FindingsReader();
		candidate.parts().forEach(reader::readPart);
		candidate.grounding.forEach(reader::readGrounding);
		Set<Span> spans = new LinkedHashSet<>();
		for (JsonNode grounding : candidate.grounding) {
			for (JsonNode support : grounding.path("groundingSupports")) {
				spans.add(Spans.of(support.path("segment"), reader.sourcesOf(support), candidate.parts(), streamed));
			}
		}
		Set<UrlStatus> urls = new LinkedHashSet<>();
		candidate.urls.forEach((url) -> urls
			.add(new UrlStatus(Json.string(url, "retrievedUrl"), Json.string(url, "urlRetrievalStatus"))));
		return new Findings(Parts.thoughts(candidate.parts()), List.copyOf(new LinkedHashSet<>(reader.sources)),
				List.copyOf(spans), List.copyOf(reader.queries), reader.searchEntryPoint, List.copyOf(urls),
				List.copyOf(reader.codeRuns),
				candidate.citations.stream().map((citation) -> citation(citation, candidate)).distinct().toList(),
				candidate.safetyRatings.stream().map(FindingsReader::rating).toList(), List.copyOf(reader.details));
	}

	private static Citation citation(JsonNode citation, ReplyCandidate candidate) {
		Span span = Spans.of(citation, List.of(), candidate.parts(), true);
		return new Citation(span.start(), span.end(), span.text(), Json.string(citation, "uri"),
				Json.string(citation, "title"), Json.string(citation, "license"));
	}

	private static SafetyRating rating(JsonNode rating) {
		return new SafetyRating(Json.string(rating, "category"), Json.string(rating, "probability"),
				Json.string(rating, "severity"), rating.path("blocked").booleanValue(false));
	}

	private void readPart(JsonNode part) {
		if (part.has("executableCode")) {
			JsonNode code = part.get("executableCode");
			this.codeRuns.add(new CodeRun(Json.string(code, "language"), Json.string(code, "code"), "", ""));
		}
		if (part.has("codeExecutionResult")) {
			readResult(part.get("codeExecutionResult"));
		}
		addQueries(part.path("toolCall").path("args").path("queries"));
		this.searchEntryPoint = part.path("toolResponse")
			.path("response")
			.path("search_suggestions")
			.stringValue(this.searchEntryPoint);
	}

	private void readResult(JsonNode result) {
		int last = this.codeRuns.size() - 1;
		CodeRun run = (last >= 0 && this.codeRuns.get(last).outcome().isEmpty()) ? this.codeRuns.remove(last)
				: new CodeRun("", "", "", "");
		this.codeRuns.add(
				new CodeRun(run.language(), run.code(), Json.string(result, "outcome"), Json.string(result, "output")));
	}

	private void readGrounding(JsonNode grounding) {
		// A grounding support's indexes count the sources of all of a stream's chunks.
		// Each chunk either adds to that list or repeats it.
		List<Source> listed = grounding.path("groundingChunks").valueStream().map(FindingsReader::source).toList();
		if (listed.size() >= this.sources.size() && listed.subList(0, this.sources.size()).equals(this.sources)) {
			this.sources.clear();
		}
		this.sources.addAll(listed);
		grounding.path("groundingChunks").forEach(this::readDetail);
		List.of("webSearchQueries", "retrievalQueries", "imageSearchQueries")
			.forEach((name) -> addQueries(grounding.path(name)));
		this.searchEntryPoint = grounding.path("searchEntryPoint")
			.path("renderedContent")
			.stringValue(this.searchEntryPoint);
	}

	private void readDetail(JsonNode chunk) {
		// File Search gives the page as pageNumber. The fallback is where Vertex AI's RAG
		// gives it.
		int page = chunk.at("/retrievedContext/pageNumber")
			.intValue(chunk.at("/retrievedContext/ragChunk/pageSpan/firstPage").intValue(0));
		String placeId = Json.string(chunk.path("maps"), "placeId");
		if (page > 0 || !placeId.isEmpty()) {
			this.details.add(new Findings.SourceDetail(source(chunk), page, placeId));
		}
	}

	private static Source source(JsonNode chunk) {
		String kind = chunk.propertyNames().stream().findFirst().orElse("");
		JsonNode source = chunk.path(kind);
		String uri = Stream.of("uri", "sourceUri", "documentName", "fileSearchStore")
			.map((name) -> Json.string(source, name))
			.filter(StringUtils::hasLength)
			.findFirst()
			.orElse("");
		return new Source(kind, Json.string(source, "title"), uri, Json.string(source, "text"));
	}

	private List<Source> sourcesOf(JsonNode support) {
		return support.path("groundingChunkIndices")
			.valueStream()
			.map((index) -> index.intValue(-1))
			.filter((index) -> index >= 0 && index < this.sources.size())
			.map(this.sources::get)
			.toList();
	}

	private void addQueries(JsonNode queries) {
		for (JsonNode query : queries) {
			if (!query.stringValue("").isBlank()) {
				this.queries.add(query.stringValue());
			}
		}
	}

}
