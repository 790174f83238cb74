package dev.geminitools.test;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

import org.jspecify.annotations.Nullable;
import org.springframework.core.env.PropertyResolver;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import tools.jackson.core.JacksonException;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads and writes a recording.
 *
 * @param path the file
 * @param resource its name on the class path, which is read if the file is not there
 */
record RecordingFile(Path path, @Nullable String resource) {

	private static final int VERSION = 1;

	private static final DefaultIndenter INDENTER = new DefaultIndenter(" ", "\n");

	private static final ObjectWriter WRITER = Json.MAPPER.writer()
		.with(new DefaultPrettyPrinter(Separators.createDefaultInstance()
			.withObjectNameValueSpacing(Separators.Spacing.AFTER)
			.withObjectEmptySeparator("")
			.withArrayEmptySeparator("")).withObjectIndenter(INDENTER).withArrayIndenter(INDENTER));

	RecordingFile {
		path = path.toAbsolutePath().normalize();
	}

	static RecordingFile amongTestResources(String fileName, PropertyResolver settings) {
		return new RecordingFile(
				Path.of(settings.getProperty("gemini-test.directory", "src/test/resources/gemini"), fileName),
				"gemini/" + fileName);
	}

	List<Exchange> read() {
		JsonNode recording = parse();
		JsonNode version = recording.path("version");
		if (!version.isMissingNode() && version.asInt(0) != VERSION) {
			throw unreadable("has the format version " + version + ", and this gemini-test reads only " + VERSION,
					null);
		}
		if (!recording.path("exchanges").isArray()) {
			throw unreadable("has no list of exchanges", null);
		}
		List<Exchange> exchanges = new ArrayList<>();
		for (JsonNode exchange : recording.get("exchanges")) {
			if (!(exchange instanceof ObjectNode json) || !json.path("status").isInt()
					|| !(json.has("response") || json.path("chunks").isArray())) {
				throw unreadable("has an exchange without a status and a response or chunks", null);
			}
			if (!Json.text(json, "method").startsWith("cachedContents.")) {
				exchanges.add(new Exchange(json));
			}
		}
		return exchanges;
	}

	// Writes a temporary file and moves it, so that a failure leaves the old recording
	// whole.
	void write(List<Exchange> exchanges, List<String> notes) {
		ObjectNode recording = Json.object().put("version", VERSION);
		notes.forEach((note) -> recording.withArrayProperty("notes").add(note));
		recording.putArray("exchanges").addAll(exchanges.stream().map(Exchange::json).toList());
		Path draft = this.path.resolveSibling("." + UUID.randomUUID() + ".tmp");
		try {
			Files.createDirectories(draft.getParent());
			try {
				Files.write(draft, WRITER.writeValueAsBytes(recording));
				Files.writeString(draft, "\n", StandardOpenOption.APPEND, StandardOpenOption.SYNC);
				Files.move(draft, this.path, StandardCopyOption.ATOMIC_MOVE);
			}
			finally {
				Files.deleteIfExists(draft);
			}
		}
		catch (IOException ex) {
			throw new UncheckedIOException("Cannot write the recording " + this.path, ex);
		}
	}

	private JsonNode parse() {
		Resource source = (Files.exists(this.path) || this.resource == null) ? new FileSystemResource(this.path)
				: new ClassPathResource(this.resource);
		if (!source.exists()) {
			throw unreadable("does not exist", null);
		}
		try (InputStream in = source.getInputStream()) {
			return Json.MAPPER.readTree(in);
		}
		catch (IOException | JacksonException ex) {
			throw unreadable("cannot be read as JSON", ex);
		}
	}

	private IllegalStateException unreadable(String problem, @Nullable Exception cause) {
		return new IllegalStateException("The recording " + this.path + " " + problem + ". " + Recorder.HOW_TO_RECORD,
				cause);
	}

}
