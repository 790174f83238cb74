package dev.geminitools.internal.transport;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

import okhttp3.Request;
import okio.Buffer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.internal.support.Json;
import dev.geminitools.internal.wire.GeminiRequest;

/**
 * What the SDK writes of a request: the address, the credentials and the options.
 */
final class SdkRequestTemplate {

	private static final byte[] COMMA = { ',' };

	private final Request request;

	private final byte[] options;

	private final Set<String> optionNames;

	SdkRequestTemplate(Request request) {
		Buffer body = new Buffer();
		try {
			Objects.requireNonNull(request.body()).writeTo(body);
		}
		catch (IOException ex) {
			throw new UncheckedIOException(ex);
		}
		this.request = request;
		this.options = body.readByteArray();
		this.optionNames = Set.copyOf(Json.MAPPER.readTree(this.options).propertyNames());
	}

	int size() {
		return this.options.length + (int) this.request.headers().byteCount();
	}

	// The members' pieces are neither parsed nor copied.
	Request around(Map<String, List<byte[]>> members) {
		// The client's extraBody can hold one of our members, which must not be sent
		// twice.
		boolean overlaps = members.keySet().stream().anyMatch(this.optionNames::contains);
		ObjectNode others = overlaps ? (ObjectNode) Json.MAPPER.readTree(this.options) : null;
		List<byte[]> pieces = new ArrayList<>();
		members.forEach((name, value) -> {
			pieces.add(((pieces.isEmpty() ? "{\"" : ",\"") + name + "\":").getBytes(StandardCharsets.UTF_8));
			JsonNode extra = (others != null) ? others.remove(name) : null;
			pieces.addAll((extra != null) ? List.of(merged(value, extra)) : value);
		});
		byte[] rest = (others != null) ? Json.bytes(others) : this.options;
		if (rest.length > "{}".length()) {
			pieces.add(COMMA);
		}
		pieces.add(Arrays.copyOfRange(rest, "{".length(), rest.length));
		return this.request.newBuilder().post(new PiecedBody(pieces)).build();
	}

	private static byte[] merged(List<byte[]> pieces, JsonNode extra) {
		ObjectNode holder = Json.object("member", GeminiRequest.read(pieces));
		JsonNode merged = Json.MAPPER.readerForUpdating(holder).readValue(Json.bytes(Json.object("member", extra)));
		return Json.bytes(merged.path("member"));
	}

}
