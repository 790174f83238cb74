package dev.geminitools.internal.transport;

import java.io.IOException;
import java.util.function.Supplier;

import okhttp3.ResponseBody;
import okio.Buffer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.error.GeminiReplyException;
import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.wire.ReplySize;

/**
 * A reply, or one event of a stream. A large one is parsed from its bytes, which are
 * freed as they are read, because a string of them would be two more copies.
 *
 * @param start the text, or of a large one its start
 * @param json the value, if the whole text is JSON
 */
record ReplyText(String start, @Nullable JsonNode json) {

	static final int LARGE_BYTES = 1024 * 1024;

	private static final int START_BYTES = 64 * 1024;

	private static final JsonMapper MAPPER = Json
		.mapper(StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).maxTokenCount(ReplySize.MAX_VALUES));

	static ReplyText of(String text) {
		return new ReplyText(text, parse(() -> MAPPER.readTree(text)));
	}

	static ReplyText of(ResponseBody body) throws IOException {
		if (!body.source().request(LARGE_BYTES)) {
			return of(body.string());
		}
		Buffer bytes = new Buffer();
		body.source().readAll(bytes);
		return ofLarge(bytes);
	}

	static ReplyText ofLarge(Buffer bytes) {
		return new ReplyText(bytes.snapshot(START_BYTES).utf8(), parse(() -> MAPPER.readTree(bytes.inputStream())));
	}

	private static @Nullable JsonNode parse(Supplier<JsonNode> parser) {
		try {
			JsonNode value = parser.get();
			return value.isMissingNode() ? null : value;
		}
		catch (StreamConstraintsException ex) {
			throw new GeminiReplyException(
					"The reply's JSON is past a limit, so it was dropped. " + ex.getOriginalMessage());
		}
		catch (JacksonException | NumberFormatException ex) {
			return null;
		}
	}

}
