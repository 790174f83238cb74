package dev.geminitools.tool;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import org.springframework.util.Assert;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;

/**
 * The tools that Gemini runs itself, to be passed beside ordinary ones:
 * {@code .tools(BuiltinTools.googleSearch(), weather)}.
 *
 * @since 0.1.0
 */
public final class BuiltinTools {

	private static final String STORE_PREFIX = "fileSearchStores/";

	private static final Pattern VERTEX_RESOURCE = Pattern
		.compile("projects/[^/]+/locations/[^/]+/collections/[^/]+/(dataStores|engines)/[^/]+");

	private BuiltinTools() {
	}

	public static BuiltinTool googleSearch() {
		return new BuiltinTool("googleSearch", Json.object(), null);
	}

	public static BuiltinTool urlContext() {
		return new BuiltinTool("urlContext", Json.object(), null);
	}

	public static BuiltinTool codeExecution() {
		return new BuiltinTool("codeExecution", Json.object(), null);
	}

	public static BuiltinTool googleMaps() {
		return new BuiltinTool("googleMaps", Json.object(), null);
	}

	/**
	 * Return Google Maps, with the position that "near me" means.
	 * @param latitude degrees north, from -90 to 90
	 * @param longitude degrees east, from -180 to 180
	 * @return the tool
	 */
	public static BuiltinTool googleMaps(double latitude, double longitude) {
		Assert.isTrue(Math.abs(latitude) <= 90, () -> "'latitude' must be from -90 to 90, not " + latitude);
		Assert.isTrue(Math.abs(longitude) <= 180, () -> "'longitude' must be from -180 to 180, not " + longitude);
		return new BuiltinTool("googleMaps", Json.object(),
				Json.object().put("latitude", latitude).put("longitude", longitude));
	}

	/**
	 * Return File Search, which the Gemini Developer API has and Vertex AI lacks.
	 * @param stores the stores' names, with or without {@code fileSearchStores/}
	 * @return the tool
	 */
	public static BuiltinTool fileSearch(String... stores) {
		Assert.notEmpty(stores, "File Search needs at least one store, such as fileSearchStores/handbook-123");
		ObjectNode settings = Json.object();
		ArrayNode names = settings.putArray("fileSearchStoreNames");
		for (String store : stores) {
			Assert.hasText(store, "A File Search store's name must not be blank");
			names.add(store.startsWith(STORE_PREFIX) ? store : STORE_PREFIX + store);
		}
		return new BuiltinTool("fileSearch", settings, null);
	}

	/**
	 * Return Vertex AI Search, which Vertex AI has and the Gemini Developer API lacks.
	 * @param resource the full resource name of a data store or an engine
	 * @return the tool
	 */
	public static BuiltinTool vertexAiSearch(String resource) {
		Matcher name = VERTEX_RESOURCE.matcher(resource);
		Assert.isTrue(name.matches(), () -> "Vertex AI Search needs a name of the form "
				+ "projects/<project>/locations/<location>/collections/<collection>/dataStores/<id> (or engines/<id>), not '"
				+ resource + "'");
		String field = "engines".equals(name.group(1)) ? "engine" : "datastore";
		return new BuiltinTool("retrieval", Json.object("vertexAiSearch", Json.object().put(field, resource)), null);
	}

	/**
	 * Return a built-in tool that has no method here, or one with further settings.
	 * @param json one entry of a request's {@code tools}, such as
	 * <code>{"enterpriseWebSearch":{}}</code>
	 * @return the tool
	 */
	public static BuiltinTool fromJson(String json) {
		JsonNode entry = Json.tryRead(json);
		Assert.isTrue(entry != null && entry.isObject() && entry.size() == 1 && !entry.has("functionDeclarations"),
				() -> "A built-in tool is a JSON object with one member, such as {\"googleSearch\":{}}, not " + json);
		Map.Entry<String, JsonNode> tool = entry.properties().iterator().next();
		return new BuiltinTool(tool.getKey(), tool.getValue(), null);
	}

}
