package dev.geminitools.internal.schema;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

import com.networknt.schema.regex.RegularExpressions;
import org.jspecify.annotations.Nullable;

import dev.geminitools.internal.support.WeightedCache;

/**
 * A schema's ECMAScript pattern. RE2/J runs it in linear time. What RE2/J cannot express,
 * or only as a huge program, runs on the JDK's engine with a bound on its work.
 */
public final class EcmaPattern {

	private static final long MAX_PROGRAM = 10_000;

	private static final long MAX_LINEAR_STEPS = 500_000_000;

	private static final long BASE_READS = 1_000_000;

	private static final long READS_PER_CHARACTER = 100;

	private static final long READS_PER_STEP = 10;

	private static final String SPACES = "\\x{20}\\x{A0}\\x{1680}\\x{2000}-\\x{200A}\\x{2028}\\x{2029}\\x{202F}\\x{205F}\\x{3000}\\x{FEFF}\\t-\\r";

	private static final String NON_SPACES = "\\x00-\\x08\\x0E-\\x1F!-\\x9F\\xA1-\\x{167F}\\x{1681}-\\x{1FFF}\\x{200B}-\\x{2027}"
			+ "\\x{202A}-\\x{202E}\\x{2030}-\\x{205E}\\x{2060}-\\x{2FFF}\\x{3001}-\\x{FEFE}\\x{FF00}-\\x{10FFFF}";

	private static final Pattern TOKEN = Pattern
		.compile("(?<hex>\\\\u[dD][89abAB]\\p{XDigit}{2}\\\\u[dD][c-fC-F]\\p{XDigit}{2}|\\\\u\\p{XDigit}{4})"
				+ "|\\\\(?:[upPx]\\{[\\w=]+}|c[a-zA-Z]|Q.*?(?:\\\\E|\\z)|0\\d*|.)|\\{(?<count>\\d{1,9}|(?=,\\d))(?:,(?<upTo>\\d{1,9})?)?}|.",
				Pattern.DOTALL);

	// Syntax that RE2/J lacks: back references, and Java's inline flags other than i and
	// s.
	private static final Pattern JDK_ONLY = Pattern.compile("(?<!\\\\)(?:\\(\\?(?![is]+\\))[a-z]|\\\\[1-9])");

	private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[a-zA-Z]*i");

	private static final Pattern CHARACTER = Pattern.compile("\\\\x\\{0*(?<hex>\\p{XDigit}{1,6})}|\\\\?(?<plain>.)",
			Pattern.DOTALL);

	// To ignore case, RE2/J cycles through a letter's cases until it is back at the
	// start. For these old Cyrillic letters, which its tables lack, that loop never ends.
	private static final int FIRST_UNFOLDABLE = 0x1C80;

	private static final int LAST_UNFOLDABLE = 0x1C88;

	// Shared between schemas, because a short pattern can compile to a large program. The
	// weight is in bytes.
	private static final WeightedCache<String, EcmaPattern> COMPILED = new WeightedCache<>(4 << 20,
			(source, pattern) -> 2000 + 50L * source.length() + ((pattern.linear != null) ? 100 * pattern.size : 0));

	private final com.google.re2j.@Nullable Pattern linear;

	private final @Nullable Pattern backtracking;

	// About how many instructions RE2/J compiles this to. It unrolls each counted repeat.
	private final long size;

	private EcmaPattern(String source) {
		StringBuilder common = new StringBuilder();
		this.size = respell(source, common);
		this.linear = (this.size <= MAX_PROGRAM && !JDK_ONLY.matcher(source).find() && !foldsForever(common))
				? compile(common, com.google.re2j.Pattern::compile) : null;
		this.backtracking = compile(common, (pattern) -> Pattern.compile(pattern, Pattern.UNICODE_CASE));
	}

	public static EcmaPattern of(String source) {
		return COMPILED.get(source, () -> new EcmaPattern(source));
	}

	static boolean isUsable(String source) {
		StringBuilder common = new StringBuilder();
		respell(source, common);
		// The JDK's engine is tried first: it compiles much faster than RE2/J, and most
		// patterns are never matched.
		return compile(common, Pattern::compile) != null || of(source).linear != null;
	}

	// Whether a pattern that ignores case names a letter from FIRST_UNFOLDABLE to
	// LAST_UNFOLDABLE, alone or in a range.
	private static boolean foldsForever(StringBuilder pattern) {
		if (!IGNORES_CASE.matcher(pattern).find()) {
			return false;
		}
		int beforeLast = Integer.MAX_VALUE;
		int last = Integer.MAX_VALUE;
		for (Matcher matcher = CHARACTER.matcher(pattern); matcher.find();) {
			String hex = matcher.group("hex");
			int character = (hex != null) ? Integer.parseInt(hex, 16) : matcher.group("plain").codePointAt(0);
			int from = (last == '-') ? Math.min(beforeLast, character) : character;
			if (from <= LAST_UNFOLDABLE && character >= FIRST_UNFOLDABLE) {
				return true;
			}
			beforeLast = last;
			last = character;
		}
		return false;
	}

	private static <T> @Nullable T compile(StringBuilder pattern, Function<String, T> engine) {
		try {
			return engine.apply(RegularExpressions.replaceLongformCharacterProperties(pattern.toString()));
		}
		catch (PatternSyntaxException | com.google.re2j.PatternSyntaxException | StackOverflowError ex) {
			return null;
		}
	}

	// Writes the pattern so that RE2/J and the JDK both read it as ECMAScript does, and
	// returns its size.
	private static long respell(String source, StringBuilder out) {
		boolean dotAll = source.startsWith("(?s");
		Deque<Long> outerSizes = new ArrayDeque<>();
		long size = 0;
		long last = 1;
		int classStart = -1;
		for (Matcher matcher = TOKEN.matcher(source); matcher.find();) {
			String token = matcher.group();
			if (classStart >= 0) {
				if (token.equals("]") && (out.length() == classStart + 1 || out.substring(classStart).equals("[^"))) {
					// [] matches nothing and [^] anything.
					out.replace(classStart, out.length(),
							((out.length() == classStart + 1) ? "[^" : "[") + "\\x00-\\x{10FFFF}");
				}
				classStart = token.equals("]") ? -1 : classStart;
				out.append(inClass(token, matcher));
				continue;
			}
			if (matcher.group("count") != null) {
				long times = Long.parseLong(Objects.requireNonNullElse(matcher.group("upTo"), matcher.group("count")));
				last = Math.min((last + 1) * (times + 1), MAX_PROGRAM + 1);
				size += last;
				// ECMAScript reads Python's {,3} as literal text, which no author means.
				token = token.replace("{,", "{0,");
			}
			else if (token.equals("(")) {
				outerSizes.push(size);
			}
			else {
				last = (token.equals(")") && !outerSizes.isEmpty()) ? Math.min(size - outerSizes.pop() + 2, MAX_PROGRAM)
						: 1;
				size += token.startsWith("\\Q") ? token.length() : 1;
			}
			classStart = token.equals("[") ? out.length() : -1;
			out.append(switch (token) {
				case "\\s" -> "[" + SPACES + "]";
				case "\\S" -> "[^" + SPACES + "]";
				case "." -> dotAll ? token : "[^\\n\\r\\x{2028}\\x{2029}]";
				case "$" -> "\\z";
				default -> character(token, matcher);
			});
		}
		return size + 1;
	}

	private static String inClass(String token, Matcher matcher) {
		return switch (token) {
			case "\\s" -> SPACES;
			case "\\S" -> NON_SPACES;
			case "\\b" -> "\\x08";
			case "[", "&" -> "\\" + token;
			default -> character(token, matcher);
		};
	}

	private static String character(String token, Matcher matcher) {
		if (matcher.group("hex") != null) {
			char unit = (char) Integer.parseInt(token, 2, 6, 16);
			return escape((token.length() > 6) ? Character.toCodePoint(unit, (char) Integer.parseInt(token, 8, 12, 16))
					: unit);
		}
		if (token.startsWith("\\c") && token.length() == 3) {
			return escape(token.charAt(2) % 32);
		}
		return switch (token) {
			case "\\v" -> escape(0x0B);
			case "\\0" -> escape(0);
			default -> token.startsWith("\\u{") ? "\\x" + token.substring(2) : token;
		};
	}

	private static String escape(int codePoint) {
		return "\\x{" + Integer.toHexString(codePoint) + "}";
	}

	public boolean matches(String text) {
		return matches(text, (steps) -> {
		});
	}

	// Whether the pattern occurs anywhere in the text. The steps that this took are
	// reported to the budget.
	public boolean matches(String text, LongConsumer budget) {
		try {
			if (this.linear != null && this.size * text.length() <= MAX_LINEAR_STEPS) {
				budget.accept(text.length());
				return this.linear.matcher(text).find();
			}
			if (this.backtracking != null) {
				MeteredText metered = new MeteredText(text);
				boolean found = this.backtracking.matcher(metered).find();
				budget.accept(metered.reads / READS_PER_STEP);
				return found;
			}
		}
		catch (StackOverflowError ex) {
			// The JDK recurses once for each repetition of a group with alternatives.
		}
		throw new TooCostlyException();
	}

	/**
	 * Matching a text would pass the limits on work or on the stack.
	 */
	public static final class TooCostlyException extends RuntimeException {

		private static final long serialVersionUID = 1L;

	}

	private static final class MeteredText implements CharSequence {

		private final String text;

		private long reads;

		MeteredText(String text) {
			this.text = text;
		}

		@Override
		public char charAt(int index) {
			if (++this.reads > BASE_READS + READS_PER_CHARACTER * this.text.length()) {
				throw new TooCostlyException();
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
