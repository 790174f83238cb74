package dev.geminitools.chat;

import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.util.StringUtils;

/**
 * What Gemini thought, and what its built-in tools found, on the way to an answer. It
 * covers every round of the tool loop. In a stream, read it from the last chunk.
 *
 * @since 0.1.0
 */
public final class GeminiResponse {

	static final String USAGE_KEY = "geminiUsage";

	private final Findings findings;

	private final String thoughtDelta;

	private final Usage usage;

	private GeminiResponse(Findings findings, String thoughtDelta, Usage usage) {
		this.usage = usage;
		this.findings = findings;
		this.thoughtDelta = thoughtDelta;
	}

	/**
	 * Read a response, or a chunk of a stream.
	 * @param response what the model returned; another provider's has no findings
	 * @return the findings of its first generation
	 */
	public static GeminiResponse from(ChatResponse response) {
		Generation generation = response.getResult();
		Map<String, Object> metadata = (generation != null) ? generation.getOutput().getMetadata() : Map.of();
		Findings findings = findingsOf(response, generation);
		String text = (generation != null) ? generation.getOutput().getText() : null;
		return new GeminiResponse(StringUtils.hasLength(text) ? findings.locatedIn(text) : findings,
				(metadata.get(Generations.THOUGHT_DELTA_KEY) instanceof String delta) ? delta : "",
				(response.getMetadata().get(USAGE_KEY) instanceof Usage whole) ? whole
						: response.getMetadata().getUsage());
	}

	// Aggregation drops the response's metadata, a tool that returns directly replaces
	// the generation, and a memory keeps only the message.
	private static Findings findingsOf(ChatResponse response, @Nullable Generation generation) {
		String key = StoredFindings.METADATA_KEY;
		Object beside = (generation != null && generation.getMetadata().containsKey(key))
				? generation.getMetadata().get(key) : response.getMetadata().get(key);
		if (beside instanceof LoopFindings loop) {
			return loop.read();
		}
		if (generation == null || (beside != null && !generation.getOutput().getMetadata().containsKey(key))) {
			return StoredFindings.from(beside).findings();
		}
		return new LoopFindings(List.of(generation.getOutput())).read();
	}

	/**
	 * Return the tokens of all rounds, on any client. A hand-built client's response has
	 * Spring AI's sum, which leaves out thought, cached and tool-use tokens.
	 * @return a {@code GoogleGenAiUsage}, unless extended usage is switched off
	 */
	public Usage usage() {
		return this.usage;
	}

	/**
	 * Return all thought summaries, which {@code include-thoughts} switches on.
	 * @return the text, or an empty string
	 */
	public String thoughts() {
		return this.findings.thoughts();
	}

	/**
	 * Return the thought text that arrived with this chunk of a stream.
	 * @return the text, or an empty string
	 */
	public String thoughtDelta() {
		return this.thoughtDelta;
	}

	public List<Source> sources() {
		return this.findings.sources();
	}

	public List<Span> spans() {
		return this.findings.spans();
	}

	public List<String> queries() {
		return this.findings.queries();
	}

	/**
	 * Return Google's search suggestions, which its terms ask applications to show.
	 * @return HTML, or an empty string
	 */
	public String searchEntryPoint() {
		return this.findings.searchEntryPoint();
	}

	public List<UrlStatus> urls() {
		return this.findings.urls();
	}

	public List<CodeRun> codeRuns() {
		return this.findings.codeRuns();
	}

	/**
	 * Return the passages that Gemini recited from a known source.
	 * @return the citations
	 */
	public List<Citation> citations() {
		return this.findings.citations();
	}

	/**
	 * Return how Gemini rated its last reply.
	 * @return the ratings, which are empty when Gemini gave none
	 */
	public List<SafetyRating> safetyRatings() {
		return this.findings.safetyRatings();
	}

	/**
	 * A page, place, image or document that the answer draws on. What Gemini left out is
	 * an empty string.
	 *
	 * @param kind {@code web}, {@code maps}, {@code image} or {@code retrievedContext}
	 * @param title its title
	 * @param uri its address, or the name of its document or store
	 * @param text the passage that was retrieved
	 */
	public record Source(String kind, String title, String uri, String text) {
	}

	/**
	 * A piece of text and the sources that support it.
	 *
	 * @param start its first index in the answer's Java string, or -1 when it is not part
	 * of the answer, like text before a tool call
	 * @param end the index after its last, or -1
	 * @param text the piece
	 * @param sources the sources
	 */
	public record Span(int start, int end, String text, List<Source> sources) {
	}

	/**
	 * What became of a URL that URL context tried to read.
	 *
	 * @param url the address
	 * @param status such as {@code URL_RETRIEVAL_STATUS_SUCCESS}
	 */
	public record UrlStatus(String url, String status) {
	}

	/**
	 * Code that Gemini ran.
	 *
	 * @param language such as {@code PYTHON}
	 * @param code the source
	 * @param outcome such as {@code OUTCOME_OK}; empty when Gemini reported none
	 * @param output what it printed
	 */
	public record CodeRun(String language, String code, String outcome, String output) {
	}

	/**
	 * A passage that Gemini recited. What Gemini left out is an empty string.
	 *
	 * @param start its first index in the answer's Java string, or -1 when it is not part
	 * of the answer
	 * @param end the index after its last, or -1
	 * @param text the passage
	 * @param uri the address of its source
	 * @param title the source's title
	 * @param license the source's licence
	 */
	public record Citation(int start, int end, String text, String uri, String title, String license) {
	}

	/**
	 * How likely a reply is to do one kind of harm.
	 *
	 * @param category such as {@code HARM_CATEGORY_HARASSMENT}
	 * @param probability such as {@code NEGLIGIBLE}
	 * @param severity such as {@code HARM_SEVERITY_LOW} on Vertex AI, or an empty string
	 * @param blocked whether content was held back for it
	 */
	public record SafetyRating(String category, String probability, String severity, boolean blocked) {
	}

}
