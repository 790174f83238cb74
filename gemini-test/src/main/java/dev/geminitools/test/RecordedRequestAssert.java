package dev.geminitools.test;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

import org.assertj.core.api.AbstractObjectAssert;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ListAssert;
import org.springframework.ai.tool.ToolCallback;
import tools.jackson.databind.JsonNode;

/**
 * Assertions on the tools of a {@link RecordedRequest}. Tools go by the names that Gemini
 * sees, and a failure prints the request.
 *
 * @since 0.1.0
 */
public final class RecordedRequestAssert extends AbstractObjectAssert<RecordedRequestAssert, RecordedRequest> {

	private static final String ANSWER_FUNCTION = "final_answer";

	private static final String ANSWER_DESCRIPTION = "Gives the final answer to the user. Call it once";

	RecordedRequestAssert(RecordedRequest request) {
		super(request, RecordedRequestAssert.class);
	}

	/**
	 * Assert on the functions that the request declares.
	 * @return an assertion on their names, in order
	 */
	public ListAssert<String> offeredTools() {
		return names("Tools offered", declarations().map((declaration) -> Json.text(declaration, "name")));
	}

	/**
	 * Assert on the tools whose results are in the request's history. A call that was
	 * answered with an error that starts with {@code Not run.} did not run, and the
	 * function that takes a typed answer is no tool.
	 * @return an assertion on their names, in order, once for each run
	 */
	public ListAssert<String> toolsThatRan() {
		return runs("Tools that ran", (result) -> true);
	}

	/**
	 * Assert on the {@link #toolsThatRan() tools that ran} and whose result is no error.
	 * @return an assertion on their names, in order, once for each such run
	 */
	public ListAssert<String> toolsThatSucceeded() {
		return runs("Tools that succeeded", (result) -> !isError(result));
	}

	/**
	 * Assert on the {@link #toolsThatRan() tools that ran} and whose result has an
	 * {@code error}, which is how Gemini is told of a failure.
	 * @return an assertion on their names, in order, once for each such run
	 */
	public ListAssert<String> toolsThatFailed() {
		return runs("Tools that failed", RecordedRequestAssert::isError);
	}

	/**
	 * Assert on the tools that were sent with a schema other than their own.
	 * @param originals tools that the request must offer
	 * @return an assertion on the names of those whose schema differs
	 */
	public ListAssert<String> changedSchemas(ToolCallback... originals) {
		Map<String, String> schemas = new LinkedHashMap<>();
		for (ToolCallback tool : originals) {
			schemas.put(tool.getToolDefinition().name(), tool.getToolDefinition().inputSchema());
		}
		return changedSchemas(schemas);
	}

	/**
	 * Assert on the tools that were sent with a schema other than their own.
	 * @param originals the JSON schemas of tools that the request must offer, by name
	 * @return an assertion on the names of those whose schema differs
	 */
	public ListAssert<String> changedSchemas(Map<String, String> originals) {
		offeredTools().containsAll(originals.keySet());
		return names("Changed schemas", declarations().filter((declaration) -> {
			String original = originals.get(Json.text(declaration, "name"));
			return original != null
					&& !Json.MAPPER.readTree(original).equals(Json.field(declaration, "parametersJsonSchema"));
		}).map((declaration) -> Json.text(declaration, "name")));
	}

	private ListAssert<String> runs(String what, Predicate<JsonNode> outcome) {
		return names(what,
				Json.list(this.actual.body(), "contents")
					.stream()
					.flatMap((content) -> HistoryRules.partsOfKind(content, "functionResponse").stream())
					.filter((result) -> !Json.text(result.path("response"), "error").startsWith("Not run."))
					.filter((result) -> !isOfAnswerFunction(result))
					.filter(outcome)
					.map((result) -> Json.text(result, "name")));
	}

	// The name alone does not identify the answer function: a tool may be called
	// final_answer too, and the answer function then has a suffix.
	private boolean isOfAnswerFunction(JsonNode result) {
		String name = Json.text(result, "name");
		JsonNode response = result.path("response");
		boolean receipt = Json.text(response, "result").equals("Delivered.")
				|| Json.text(response, "error").startsWith("Not accepted,");
		return receipt && name.startsWith(ANSWER_FUNCTION)
				&& declarations().noneMatch((declaration) -> Json.text(declaration, "name").equals(name)
						&& !Json.text(declaration, "description").startsWith(ANSWER_DESCRIPTION));
	}

	private static boolean isError(JsonNode result) {
		return Json.has(result.path("response"), "error");
	}

	private Stream<JsonNode> declarations() {
		return Json.list(this.actual.body(), "tools")
			.stream()
			.flatMap((tool) -> Json.list(tool, "functionDeclarations").stream());
	}

	private ListAssert<String> names(String what, Stream<String> names) {
		return Assertions.assertThat(names.toList()).as(() -> what + " in " + this.actual);
	}

}
