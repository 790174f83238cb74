package dev.geminitools.autoconfigure;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

import dev.geminitools.tool.BuiltinTool;
import dev.geminitools.tool.BuiltinTools;

/**
 * The built-in tools that every request offers.
 *
 * @since 0.1.0
 */
public class BuiltinToolProperties {

	private Toggle googleSearch = new Toggle();

	private Toggle urlContext = new Toggle();

	private Toggle codeExecution = new Toggle();

	private GoogleMaps googleMaps = new GoogleMaps();

	private FileSearch fileSearch = new FileSearch();

	private VertexAiSearch vertexAiSearch = new VertexAiSearch();

	public Toggle getGoogleSearch() {
		return this.googleSearch;
	}

	// Binding an empty YAML section needs a setter.
	public void setGoogleSearch(Toggle googleSearch) {
		this.googleSearch = googleSearch;
	}

	public Toggle getUrlContext() {
		return this.urlContext;
	}

	public void setUrlContext(Toggle urlContext) {
		this.urlContext = urlContext;
	}

	public Toggle getCodeExecution() {
		return this.codeExecution;
	}

	public void setCodeExecution(Toggle codeExecution) {
		this.codeExecution = codeExecution;
	}

	public GoogleMaps getGoogleMaps() {
		return this.googleMaps;
	}

	public void setGoogleMaps(GoogleMaps googleMaps) {
		this.googleMaps = googleMaps;
	}

	public FileSearch getFileSearch() {
		return this.fileSearch;
	}

	public void setFileSearch(FileSearch fileSearch) {
		this.fileSearch = fileSearch;
	}

	public VertexAiSearch getVertexAiSearch() {
		return this.vertexAiSearch;
	}

	public void setVertexAiSearch(VertexAiSearch vertexAiSearch) {
		this.vertexAiSearch = vertexAiSearch;
	}

	List<BuiltinTool> toTools() {
		List<BuiltinTool> tools = new ArrayList<>();
		add(tools, "google-search", this.googleSearch, BuiltinTools::googleSearch);
		add(tools, "url-context", this.urlContext, BuiltinTools::urlContext);
		add(tools, "code-execution", this.codeExecution, BuiltinTools::codeExecution);
		add(tools, "google-maps", this.googleMaps, this.googleMaps::toTool);
		add(tools, "file-search", this.fileSearch,
				() -> BuiltinTools.fileSearch(this.fileSearch.stores.toArray(String[]::new)));
		add(tools, "vertex-ai-search", this.vertexAiSearch, () -> BuiltinTools
			.vertexAiSearch(Objects.requireNonNullElse(this.vertexAiSearch.resource, "").strip()));
		return tools;
	}

	private static void add(List<BuiltinTool> tools, String name, Toggle toggle, Supplier<BuiltinTool> tool) {
		if (toggle.enabled) {
			tools.add(InvalidSettingException.guard("builtin." + name, tool));
		}
	}

	public static class Toggle {

		/**
		 * Whether to offer this built-in tool on every request.
		 */
		private boolean enabled = false;

		public boolean isEnabled() {
			return this.enabled;
		}

		public void setEnabled(boolean enabled) {
			this.enabled = enabled;
		}

	}

	public static class GoogleMaps extends Toggle {

		/**
		 * Degrees north of the position that "near me" means. None by default.
		 */
		private @Nullable Double latitude;

		/**
		 * Degrees east of the position that "near me" means. None by default.
		 */
		private @Nullable Double longitude;

		public @Nullable Double getLatitude() {
			return this.latitude;
		}

		public void setLatitude(@Nullable Double latitude) {
			this.latitude = latitude;
		}

		public @Nullable Double getLongitude() {
			return this.longitude;
		}

		public void setLongitude(@Nullable Double longitude) {
			this.longitude = longitude;
		}

		private BuiltinTool toTool() {
			if (this.latitude != null && this.longitude != null) {
				return BuiltinTools.googleMaps(this.latitude, this.longitude);
			}
			Assert.isTrue(this.latitude == null && this.longitude == null,
					"A position needs both latitude and longitude");
			return BuiltinTools.googleMaps();
		}

	}

	public static class FileSearch extends Toggle {

		/**
		 * Names of the File Search stores. None by default; at least one is needed.
		 */
		private List<String> stores = new ArrayList<>();

		public List<String> getStores() {
			return this.stores;
		}

		public void setStores(List<String> stores) {
			this.stores = stores;
		}

	}

	public static class VertexAiSearch extends Toggle {

		/**
		 * Full resource name of the data store or engine. It has no default.
		 */
		private @Nullable String resource;

		public @Nullable String getResource() {
			return this.resource;
		}

		public void setResource(@Nullable String resource) {
			this.resource = resource;
		}

	}

}
