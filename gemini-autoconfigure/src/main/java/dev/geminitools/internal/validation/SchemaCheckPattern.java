package dev.geminitools.internal.validation;

import java.util.regex.Pattern;

import com.networknt.schema.regex.RegularExpression;
import com.networknt.schema.regex.RegularExpressions;

/**
 * A schema's ECMAScript pattern, run by Java's engine with a bound on its work.
 */
final class SchemaCheckPattern implements RegularExpression {

	private static final long BASE_READS = 200_000;

	private static final long READS_PER_CHARACTER = 100;

	private static final String SPACES = "\\s\\p{Z}\\uFEFF";

	private final String source;

	private final Pattern pattern;

	SchemaCheckPattern(String source) {
		this.source = source;
		this.pattern = Pattern.compile(RegularExpressions.replaceLongformCharacterProperties(toJava(source)));
	}

	static String rule(String source) {
		return "the pattern " + source;
	}

	// Respell what both dialects compile but read differently.
	private static String toJava(String source) {
		StringBuilder java = new StringBuilder();
		boolean inClass = false;
		int index = 0;
		while (index < source.length()) {
			String token = tokenAt(source, index, inClass);
			java.append(switch (token) {
				case "\\s" -> "[" + SPACES + "]";
				case "\\S" -> "[^" + SPACES + "]";
				case "[^]" -> "(?s:.)";
				case "." -> inClass ? token : "[^\\n\\r\\u2028\\u2029]";
				case "$" -> inClass ? token : "\\z";
				case "[", "&" -> inClass ? "\\" + token : token;
				default -> token;
			});
			inClass = token.equals("[") || (inClass && !token.equals("]"));
			index += token.length();
		}
		return java.toString();
	}

	private static String tokenAt(String source, int index, boolean inClass) {
		if (!inClass && source.startsWith("[^]", index)) {
			return "[^]";
		}
		return source.substring(index, Math.min(source.length(), index + (source.startsWith("\\", index) ? 2 : 1)));
	}

	@Override
	public boolean matches(String value) {
		try {
			return this.pattern.matcher(new MeteredText(value)).find();
		}
		catch (StackOverflowError ex) {
			// Java recurses once for each repetition of a group with alternatives.
			throw new SchemaCheckLimitException(rule(this.source));
		}
	}

	private final class MeteredText implements CharSequence {

		private final String text;

		private long readsLeft;

		MeteredText(String text) {
			this.text = text;
			this.readsLeft = BASE_READS + READS_PER_CHARACTER * text.length();
		}

		@Override
		public char charAt(int index) {
			if (--this.readsLeft < 0) {
				throw new SchemaCheckLimitException(rule(SchemaCheckPattern.this.source));
			}
			return this.text.charAt(index);
		}

		@Override
		public int length() {
			return this.text.length();
		}

		@Override
		public CharSequence subSequence(int start, int end) {
			return this.text.subSequence(start, end);
		}

		@Override
		public String toString() {
			return this.text;
		}

	}

}
