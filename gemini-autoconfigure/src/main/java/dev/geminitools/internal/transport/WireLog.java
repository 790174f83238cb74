package dev.geminitools.internal.transport;

import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

import okhttp3.Response;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

import dev.geminitools.internal.support.Json;

/**
 * Writes one attempt's request and reply at trace level. Each entry is one line, and
 * starts with the attempt's number.
 */
final class WireLog {

	private static final Log logger = LogFactory.getLog("dev.geminitools.http");

	private static final AtomicLong ATTEMPTS = new AtomicLong();

	private static final Set<String> OPAQUE = Set.of("thoughtSignature", "continuationToken");

	private static final int KEPT_OF_OPAQUE = 32;

	private static final int KEPT_OF_PAGE = 2000;

	private final Secrets secrets;

	// Zero while the logger is off.
	private final long number = logger.isTraceEnabled() ? ATTEMPTS.incrementAndGet() : 0;

	WireLog(Secrets secrets) {
		this.secrets = secrets;
	}

	void request(SentRequest request) {
		if (this.number > 0) {
			write("--> " + request + " " + request.headers() + " " + Json.write(shortened(request.json())));
		}
	}

	void status(Response response) {
		if (this.number > 0) {
			write("<-- HTTP " + response.code() + " after "
					+ (response.receivedResponseAtMillis() - response.sentRequestAtMillis()) + " ms");
			if (response.code() >= 400) {
				String body = Failures.errorBody(response);
				reply(new ReplyText(body, Json.tryRead(body)));
			}
		}
	}

	ReplyText reply(ReplyText reply) {
		if (this.number > 0) {
			JsonNode json = reply.json();
			write("<-- " + Json.write((json != null) ? shortened(json.deepCopy())
					: StringNode.valueOf(shortened(this.secrets.hide(reply.start()), KEPT_OF_PAGE))));
		}
		return reply;
	}

	void failure(RuntimeException failure) {
		if (this.number > 0) {
			write("<-- failed: " + Json.write(failure.toString()));
		}
	}

	private void write(String entry) {
		logger.trace("#" + this.number + " " + this.secrets.hide(entry));
	}

	private static JsonNode shortened(JsonNode json) {
		if (json instanceof ObjectNode object) {
			OPAQUE.forEach((name) -> shorten(object, name));
			shorten(object.path("inlineData"), "data");
		}
		json.forEach(WireLog::shortened);
		return json;
	}

	private static void shorten(JsonNode owner, String name) {
		if (owner instanceof ObjectNode object && object.path(name).isString()) {
			object.put(name, shortened(Json.string(object, name), KEPT_OF_OPAQUE));
		}
	}

	private static String shortened(String text, int kept) {
		return (text.length() > kept) ? text.substring(0, kept) + "... (" + text.length() + " characters)" : text;
	}

}
