package dev.geminitools.chat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.findings.Findings;
import dev.geminitools.internal.findings.LoopFindings;
import dev.geminitools.internal.findings.StoredFindings;
import dev.geminitools.internal.support.Json;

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

	private final @Nullable RawReply reply;

	private GeminiResponse(Findings findings, String thoughtDelta, Usage usage, @Nullable RawReply reply) {
		this.reply = reply;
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
						: response.getMetadata().getUsage(),
				(response.getMetadata().get(RawReply.METADATA_KEY) instanceof RawReply reply) ? reply : null);
	}

	// The findings are looked for in several places, since each can be lost: aggregating
	// a
	// stream drops the response's metadata, a returnDirect tool replaces the generation,
	// and a chat memory keeps only the message.
	private static Findings findingsOf(ChatResponse response, @Nullable Generation generation) {
		String key = StoredFindings.METADATA_KEY;
		Object beside = (generation != null && generation.getMetadata().containsKey(key))
				? generation.getMetadata().get(key) : response.getMetadata().get(key);
		if (beside == null) {
			beside = response.getMetadata()
				.getPromptMetadata()
				.findByPromptIndex(0)
				.map((carrier) -> carrier.<Object>getContentFilterMetadata())
				.filter(LoopFindings.class::isInstance)
				.orElse(null);
		}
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

	/**
	 * Return the page that a retrieved passage is on.
	 * @param source one of {@link #sources()}
	 * @return the page's number, if Gemini gave one
	 */
	public OptionalInt pageOf(Source source) {
		return detailsOf(source).mapToInt(Findings.SourceDetail::page).filter((page) -> page > 0).findFirst();
	}

	/**
	 * Return a place's id in Google Maps.
	 * @param source one of {@link #sources()}
	 * @return the id, such as {@code places/ChIJ...}, if the source is a place
	 */
	public Optional<String> placeIdOf(Source source) {
		return detailsOf(source).map(Findings.SourceDetail::placeId).filter(StringUtils::hasLength).findFirst();
	}

	private Stream<Findings.SourceDetail> detailsOf(Source source) {
		return this.findings.sourceDetails().stream().filter((detail) -> detail.source().equals(source));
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
	 * Return the tokens of the last reply with their log probabilities, which a
	 * {@link GeminiConfigCustomizer} switches on with {@code responseLogprobs(true)}. A
	 * chat memory does not keep them.
	 * @return the tokens, in order
	 */
	public List<Token> logProbabilities() {
		return (this.reply != null) ? this.reply.tokens() : List.of();
	}

	/**
	 * Return the mean log probability of the last reply's tokens.
	 * @return the mean, if Gemini gave it
	 */
	public OptionalDouble averageLogProbability() {
		return (this.reply != null) ? this.reply.candidate().path("avgLogprobs").doubleValueOpt()
				: OptionalDouble.empty();
	}

	/**
	 * Return Gemini's last reply, with the fields that nothing else gives. The chunks of
	 * a stream and the hops of a long answer are joined: parts and log probabilities in
	 * order, and any other field with its latest value. A chat memory does not keep it.
	 * @return a copy of the reply's JSON, or an empty object if the response holds none
	 */
	public JsonNode rawReply() {
		return (this.reply != null) ? this.reply.toJson() : Json.object();
	}

	/**
	 * A token of a reply, or one that could have stood in its place.
	 *
	 * @param text its text
	 * @param logProbability the natural logarithm of its probability
	 * @param likeliest the likeliest tokens at its position, as many as the option
	 * {@code logprobs} asks for
	 */
	public record Token(String text, double logProbability, List<Token> likeliest) {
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
