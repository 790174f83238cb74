package dev.geminitools.test;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import org.assertj.core.api.AssertProvider;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * A request that {@link MockGeminiServer} received. Pass it to AssertJ's
 * {@code assertThat} for {@link RecordedRequestAssert assertions on its tools}.
 *
 * @since 0.1.0
 */
public final class RecordedRequest implements AssertProvider<RecordedRequestAssert> {

	private static final Pattern GENERATE = Pattern
		.compile("[^?]*/(?:models|tunedModels|endpoints)/([^?:]+):(generateContent|streamGenerateContent)(?:\\?.*)?");

	private static final Pattern VERTEX_AI = Pattern.compile("/(v1beta1|projects|publishers|endpoints)/");

	private final String method;

	private final String path;

	private final Map<String, String> headers;

	private final String rawBody;

	private final JsonNode body;

	private final String model;

	private final ModelName servedModel;

	private final boolean stream;

	private final @Nullable String rejection;

	RecordedRequest(String method, String path, Map<String, String> headers, String rawBody) {
		this(method, path, headers, rawBody, Map.of());
	}

	RecordedRequest(String method, String path, Map<String, String> headers, String rawBody,
			Map<String, String> reroutes) {
		this.method = method;
		this.path = path;
		this.headers = headers;
		this.rawBody = rawBody;
		Matcher route = GENERATE.matcher(path);
		boolean served = method.equals("POST") && route.matches();
		this.model = served ? route.group(1) : "";
		this.servedModel = new ModelName(reroutes.getOrDefault(this.model, this.model));
		this.stream = served && route.group(2).startsWith("stream");
		JsonNode body = MissingNode.getInstance();
		String rejection = null;
		try {
			body = Json.MAPPER.readTree(rawBody);
			if (served) {
				ServingRules.check(body, headers, isVertexAi());
				RequestRules.check(body, this.servedModel, isVertexAi(), path);
			}
		}
		catch (JacksonException ex) {
			rejection = "Invalid JSON payload received. " + ex.getOriginalMessage();
		}
		catch (Rejection ex) {
			rejection = ex.getMessage();
		}
		this.body = body;
		this.rejection = served ? rejection
				: "MockGeminiServer serves only generateContent and streamGenerateContent, not " + method + " " + path;
	}

	/**
	 * Return the parsed body, with exact numbers.
	 * @return the body, or a missing node if it is not JSON
	 */
	public JsonNode body() {
		return this.body;
	}

	public String rawBody() {
		return this.rawBody;
	}

	/**
	 * Return the path as it was requested.
	 * @return the path, with its query
	 */
	public String path() {
		return this.path;
	}

	/**
	 * Return the model that the path names.
	 * @return the model or endpoint without a resource prefix, or an empty string
	 */
	public String model() {
		return this.model;
	}

	ModelName servedModel() {
		return this.servedModel;
	}

	/**
	 * Return where this request resumes an answer.
	 * @return the name given to {@link Reply#withContinuation(String)} or
	 * {@link Reply#withCheckpoint(String)}, any other token as it was sent, or
	 * {@code null} if the request has none
	 */
	public @Nullable String continuation() {
		return Continuations.nameIn(this.body);
	}

	public @Nullable String header(String name) {
		return this.headers.get(name.toLowerCase(Locale.ROOT));
	}

	public boolean isStream() {
		return this.stream;
	}

	public boolean isVertexAi() {
		return VERTEX_AI.matcher(this.path).find();
	}

	/**
	 * Return why the server refused this request.
	 * @return the error message, or {@code null} if the request broke no rule
	 */
	public @Nullable String rejection() {
		return this.rejection;
	}

	@Override
	public RecordedRequestAssert assertThat() {
		return new RecordedRequestAssert(this);
	}

	// Headers and query are left out because they can hold a key.
	@Override
	public String toString() {
		return this.method + " " + this.path.replaceFirst("\\?.*", "") + "\n"
				+ (this.body.isMissingNode() ? this.rawBody : this.body.toPrettyString());
	}

}
