package dev.geminitools.internal.result;

import java.io.InputStream;
import java.io.Reader;
import java.sql.Blob;
import java.sql.Clob;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.BaseStream;
import java.util.stream.Stream;

import org.hibernate.Hibernate;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.content.Media;

/**
 * The types that have a form of their own in a result. They are named, not linked, since
 * many are optional.
 */
final class ValueForms {

	// The first that fits is used.
	private static final List<Map.Entry<String, ValueForm>> FORMS = List.of(
			form("org.hibernate.proxy.HibernateProxy", (value, output) -> output.write(JpaProxies.entityOf(value))),
			form("org.springframework.ai.content.Media",
					(value, output) -> output.write(output.result().take((Media) value))),
			form("java.awt.image.RenderedImage", (value, output) -> Contents.writeImage(value, output)),
			form("org.springframework.core.io.InputStreamSource",
					(value, output) -> Contents.write(value, null, output)),
			form("java.io.InputStream", (value, output) -> Contents.write(value, null, output)),
			form(Contents.Typed.class.getName(),
					(value, output) -> Contents.write(((Contents.Typed) value).content(),
							((Contents.Typed) value).type(), output)),
			form("java.io.Reader", (value, output) -> Contents.writeText((Reader) value, output)),
			form("java.sql.Clob", (value, output) -> Contents.writeText(((Clob) value).getCharacterStream(), output)),
			form("java.sql.Blob", (value, output) -> output.write(((Blob) value).getBinaryStream())),
			form("java.util.stream.BaseStream", ValueForms::writeElements),
			form("java.lang.Throwable",
					(value, output) -> output.write(ToolFailures.describe(output.result().tool(), (Throwable) value))),
			form("org.springframework.http.HttpEntity", (value, output) -> HttpResults.writeNested(value, output)),
			form("org.springframework.data.domain.Unpaged", ValueForms::writeString),
			form("org.springframework.util.MimeType", ValueForms::writeString),
			form("java.nio.CharBuffer", ValueForms::writeString),
			form("com.fasterxml.jackson.databind.JsonNode", Jackson2Values::writeTree),
			form("com.google.gson.JsonElement", ValueForms::writeJson),
			form("jakarta.json.JsonValue", ValueForms::writeJson), form("org.json.JSONObject", ValueForms::writeJson),
			form("org.json.JSONArray", ValueForms::writeJson));

	private ValueForms() {
	}

	private static Map.Entry<String, ValueForm> form(String type, ValueForm form) {
		return Map.entry(type, form);
	}

	static @Nullable ValueForm of(Class<?> type) {
		if (DeferredValues.isDeferred(type)) {
			return (value, output) -> output.write(output.result().await(value));
		}
		Set<String> names = LibraryTypes.namesOf(type);
		return FORMS.stream()
			.filter((form) -> names.contains(form.getKey()))
			.map(Map.Entry::getValue)
			.findFirst()
			.orElse(null);
	}

	static boolean hasElements(Class<?> type) {
		return Stream.of(Iterable.class, Iterator.class, Enumeration.class)
			.anyMatch((kind) -> kind.isAssignableFrom(type));
	}

	// Elements are written one by one, so that the size limit ends an endless source.
	static void writeElements(Object source, ValueOutput output) throws Exception {
		try (AutoCloseable closing = (source instanceof AutoCloseable closeable) ? closeable : null) {
			output.json().writeStartArray();
			if (source instanceof BaseStream<?, ?> stream) {
				// A stream's iterator would buffer all that one step of flatMap gives.
				stream.sequential().spliterator().forEachRemaining(output::write);
			}
			else if (source instanceof Iterable<?> iterable) {
				writeEach(iterable.iterator(), output);
			}
			else {
				writeEach((source instanceof Enumeration<?> old) ? old.asIterator() : (Iterator<?>) source, output);
			}
			output.json().writeEndArray();
		}
	}

	private static void writeEach(Iterator<?> elements, ValueOutput output) {
		while (elements.hasNext()) {
			output.write(elements.next());
		}
	}

	private static void writeString(Object value, ValueOutput output) {
		output.write(value.toString());
	}

	private static void writeJson(Object tree, ValueOutput output) {
		output.json().writeRawValue(tree.toString());
	}

	// Cancels or closes a value that will not be written.
	static void release(Object value) throws Exception {
		DeferredValues.cancel(value);
		if (value instanceof BaseStream || value instanceof InputStream || value instanceof Reader) {
			((AutoCloseable) value).close();
		}
	}

	/**
	 * Loaded only where Hibernate is present.
	 */
	private static final class JpaProxies {

		// A proxy's own fields are empty, and one of its getters leads to the session.
		static Object entityOf(Object proxy) {
			return Hibernate.unproxy(proxy);
		}

	}

}
