package dev.geminitools.internal.binding;

import java.lang.reflect.Type;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.converter.BeanOutputConverter;
import org.springframework.core.ParameterizedTypeReference;
import tools.jackson.databind.json.JsonMapper;

import dev.geminitools.internal.support.Json;

/**
 * Spring AI's instruction to answer in JSON, as found in a text. Its words are taken from
 * {@link BeanOutputConverter} itself, so that a release may change them.
 *
 * @param before the text before the instruction
 * @param schema the JSON Schema in it
 * @param after the text after it
 */
public record FormatInstruction(String before, String schema, String after) {

	private static final String MARK = "{SCHEMA}";

	private static final String TEMPLATE = converter(Object.class, MARK, Json.MAPPER).getFormat();

	private static final String HEAD = TEMPLATE.substring(0, TEMPLATE.indexOf(MARK));

	private static final String TAIL = TEMPLATE.substring(HEAD.length() + MARK.length());

	private static final List<String> HEAD_LINES = HEAD.lines()
		.filter((line) -> line.chars().anyMatch(Character::isLetter))
		.toList();

	// A custom converter may have only this sentence before its schema.
	private static final String LAST_SENTENCE = HEAD_LINES.get(HEAD_LINES.size() - 1);

	private static final Pattern OPENING = Pattern
		.compile(Pattern.quote(LAST_SENTENCE) + "[\\s`]{0,64}+(?:json\\s{0,64}+)?(?=\\{)");

	private static final Pattern CLOSING = Pattern.compile("^\\s{0,64}+(?:" + Pattern.quote(TAIL.strip()) + ")?");

	static BeanOutputConverter<Object> converter(Type type, String schema, JsonMapper mapper) {
		return new BeanOutputConverter<>(ParameterizedTypeReference.forType(type), mapper) {

			@Override
			protected String generateSchema() {
				return schema;
			}

		};
	}

	static String of(String schema) {
		return HEAD + schema + TAIL;
	}

	// Finds the last instruction in the text, since Spring AI appends its own to whatever
	// the user wrote.
	public static @Nullable FormatInstruction in(String text) {
		int sentence = text.lastIndexOf(LAST_SENTENCE);
		Matcher opening = OPENING.matcher(text);
		if (sentence < 0 || !opening.region(sentence, text.length()).lookingAt()) {
			return null;
		}
		int end = new JsonExtent().endIn(text, opening.end());
		if (end < 0) {
			return null;
		}
		int start = text.lastIndexOf(HEAD_LINES.get(0), sentence);
		return new FormatInstruction(text.substring(0, (start >= 0) ? start : sentence),
				text.substring(opening.end(), end), CLOSING.matcher(text.substring(end)).replaceFirst(""));
	}

	// The text that a custom converter has put around the instruction.
	public String otherText() {
		return (this.before + this.after).strip();
	}

}
