package dev.geminitools.internal.findings;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

import dev.geminitools.chat.GeminiResponse.Citation;
import dev.geminitools.chat.GeminiResponse.CodeRun;
import dev.geminitools.chat.GeminiResponse.SafetyRating;
import dev.geminitools.chat.GeminiResponse.Source;
import dev.geminitools.chat.GeminiResponse.Span;
import dev.geminitools.chat.GeminiResponse.UrlStatus;

/**
 * The content of a {@code GeminiResponse}. Chat memories store it as JSON, so the names
 * of its components, and of theirs, are a format.
 */
public record Findings(String thoughts, List<Source> sources, List<Span> spans, List<String> queries,
		String searchEntryPoint, List<UrlStatus> urls, List<CodeRun> codeRuns, List<Citation> citations,
		List<SafetyRating> safetyRatings, List<SourceDetail> sourceDetails) {

	public static final Findings NONE = new Findings("", List.of(), List.of(), List.of(), "", List.of(), List.of(),
			List.of(), List.of(), List.of());

	// The findings come in the order of their replies. Safety ratings judge one reply, so
	// only those of the last are kept.
	public static Findings join(List<Findings> all) {
		List<Findings> some = all.stream().filter((findings) -> !findings.equals(NONE)).toList();
		if (some.isEmpty()) {
			return NONE;
		}
		return new Findings(some.stream().map(Findings::thoughts).collect(Collectors.joining()),
				union(some, Findings::sources), union(some, Findings::spans), union(some, Findings::queries),
				some.stream()
					.map(Findings::searchEntryPoint)
					.reduce("", (earlier, later) -> later.isEmpty() ? earlier : later),
				union(some, Findings::urls), some.stream().flatMap((findings) -> findings.codeRuns.stream()).toList(),
				union(some, Findings::citations), all.get(all.size() - 1).safetyRatings,
				union(some, Findings::sourceDetails));
	}

	private static <T> List<T> union(List<Findings> all, Function<Findings, List<T>> list) {
		return all.stream().flatMap((findings) -> list.apply(findings).stream()).distinct().toList();
	}

	Findings withThoughts(String thoughts) {
		return new Findings(thoughts, this.sources, this.spans, this.queries, this.searchEntryPoint, this.urls,
				this.codeRuns, this.citations, this.safetyRatings, this.sourceDetails);
	}

	// Makes the offsets of spans and citations true for a message's text, which may start
	// with earlier rounds or have been changed.
	public Findings locatedIn(String text) {
		return withSpans((span) -> Spans.locate(span, text));
	}

	public Findings shiftedBy(int characters) {
		return withSpans((span) -> (span.start() >= 0)
				? new Span(span.start() + characters, span.end() + characters, span.text(), span.sources()) : span);
	}

	private Findings withSpans(UnaryOperator<Span> change) {
		if (this.spans.isEmpty() && this.citations.isEmpty()) {
			return this;
		}
		List<Citation> citations = this.citations.stream().map((citation) -> {
			Span span = change.apply(new Span(citation.start(), citation.end(), citation.text(), List.of()));
			return new Citation(span.start(), span.end(), span.text(), citation.uri(), citation.title(),
					citation.license());
		}).toList();
		return new Findings(this.thoughts, this.sources, this.spans.stream().map(change).toList(), this.queries,
				this.searchEntryPoint, this.urls, this.codeRuns, citations, this.safetyRatings, this.sourceDetails);
	}

	/**
	 * What Gemini says of some sources only.
	 *
	 * @param source the source
	 * @param page the page of its document, or 0
	 * @param placeId its id in Google Maps, or an empty string
	 */
	public record SourceDetail(Source source, int page, String placeId) {
	}

}
