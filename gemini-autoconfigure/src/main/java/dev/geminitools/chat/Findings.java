package dev.geminitools.chat;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;

import dev.geminitools.chat.GeminiResponse.CodeRun;
import dev.geminitools.chat.GeminiResponse.Source;
import dev.geminitools.chat.GeminiResponse.Span;
import dev.geminitools.chat.GeminiResponse.UrlStatus;
import dev.geminitools.internal.support.Json;

/**
 * The content of a {@link GeminiResponse}. Chat memories store it as JSON, so the names
 * of its components, and of theirs, are a format.
 */
record Findings(int version, String thoughts, List<Source> sources, List<Span> spans, List<String> queries,
		String searchEntryPoint, List<UrlStatus> urls, List<CodeRun> codeRuns) {

	static final String METADATA_KEY = "geminiFindings";

	static final int VERSION = 1;

	static final Findings NONE = new Findings(VERSION, "", List.of(), List.of(), List.of(), "", List.of(), List.of());

	private static final Log logger = LogFactory.getLog(Findings.class);

	static Findings from(@Nullable Object metadata) {
		if (!(metadata instanceof String json)) {
			return NONE;
		}
		try {
			Findings findings = Json.MAPPER.readerFor(Findings.class)
				.with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
				.readValue(json);
			if (findings != null && findings.version == VERSION) {
				return findings;
			}
		}
		catch (JacksonException ex) {
			logger.debug("Unreadable findings", ex);
		}
		logger.warn("A message's '" + METADATA_KEY + "' metadata is damaged or of a newer version, and is left out.");
		return NONE;
	}

	Findings and(Findings later) {
		if (equals(NONE) || later.equals(NONE)) {
			return equals(NONE) ? later : this;
		}
		return new Findings(VERSION, this.thoughts + later.thoughts, union(this.sources, later.sources),
				union(this.spans, later.spans), union(this.queries, later.queries),
				later.searchEntryPoint.isEmpty() ? this.searchEntryPoint : later.searchEntryPoint,
				union(this.urls, later.urls), Stream.concat(this.codeRuns.stream(), later.codeRuns.stream()).toList());
	}

	private static <T> List<T> union(List<T> first, List<T> second) {
		return Stream.concat(first.stream(), second.stream()).distinct().toList();
	}

	// Makes the offsets true for this text, which may have other rounds before it or have
	// been changed.
	Findings locatedIn(String text) {
		return withSpans((span) -> Spans.locate(span, text));
	}

	Findings shiftedBy(int characters) {
		return withSpans((span) -> (span.start() >= 0)
				? new Span(span.start() + characters, span.end() + characters, span.text(), span.sources()) : span);
	}

	private Findings withSpans(UnaryOperator<Span> change) {
		return this.spans.isEmpty() ? this
				: new Findings(VERSION, this.thoughts, this.sources, this.spans.stream().map(change).toList(),
						this.queries, this.searchEntryPoint, this.urls, this.codeRuns);
	}

}
