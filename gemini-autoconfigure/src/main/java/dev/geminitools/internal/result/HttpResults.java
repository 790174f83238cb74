package dev.geminitools.internal.result;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Map;
import java.util.function.Function;

import org.jspecify.annotations.Nullable;
import org.springframework.core.io.InputStreamSource;
import org.springframework.http.HttpEntity;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.util.MimeType;

/**
 * Sends the body of what a controller would return, and never its headers. Loaded only
 * where Spring Web is present.
 */
final class HttpResults {

	private HttpResults() {
	}

	static ToolOutput write(Object response, Function<@Nullable Object, ToolOutput> writer) {
		Object body = (response instanceof HttpEntity<?> entity) ? bodyOf(entity) : response;
		int status = statusOf(response);
		if (status < 400) {
			return writer.apply((body != null) ? body : Map.of("status", status));
		}
		String failed = "The tool answered with status " + HttpStatusCode.valueOf(status);
		if (body == null) {
			return ToolOutput.error(failed);
		}
		ToolOutput written = writer.apply(body);
		return new ToolOutput(failed + ": " + written.text(), written.media(), true);
	}

	// One failing response among others does not fail the whole result.
	static void writeNested(Object response, ValueOutput output) {
		Object body = bodyOf((HttpEntity<?>) response);
		int status = statusOf(response);
		if (status < 400) {
			output.write(body);
			return;
		}
		output.json().writeStartObject().writeNumberProperty("status", status).writeName("error");
		output.write((body != null) ? body : HttpStatusCode.valueOf(status).toString());
		output.json().writeEndObject();
	}

	private static int statusOf(Object response) {
		if (response instanceof ProblemDetail problem) {
			return problem.getStatus();
		}
		return (response instanceof ResponseEntity<?> entity) ? entity.getStatusCode().value() : 200;
	}

	private static @Nullable Object bodyOf(HttpEntity<?> entity) {
		Object body = entity.getBody();
		MimeType type = entity.getHeaders().getContentType();
		if (type == null) {
			return body;
		}
		if (body instanceof byte[] bytes) {
			return new Contents.Typed(new ByteArrayInputStream(bytes), type);
		}
		return (body instanceof InputStreamSource || body instanceof InputStream) ? new Contents.Typed(body, type)
				: body;
	}

}
