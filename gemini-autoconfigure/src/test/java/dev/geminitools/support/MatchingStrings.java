package dev.geminitools.support;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Draws strings from a pattern's groups, classes and quantifiers. Other constructs are
 * read loosely, so the caller has to test the result.
 */
final class MatchingStrings {

	private static final Pattern ATOM = Pattern.compile("\\[(?:\\\\.|[^]\\\\])*+]|\\\\[pP]\\{\\w+}|\\\\.|.");

	private static final Pattern QUANTIFIER = Pattern.compile("(?:([*+?])|\\{(\\d+)(,(\\d*))?})\\??");

	private final Random random;

	private String rest;

	private MatchingStrings(String pattern, Random random) {
		this.rest = pattern;
		this.random = random;
	}

	static String draw(String pattern, Random random) {
		return new MatchingStrings(pattern, random).alternatives().get();
	}

	private Supplier<String> alternatives() {
		List<Supplier<String>> options = new ArrayList<>();
		do {
			List<Supplier<String>> parts = new ArrayList<>();
			while (!this.rest.isEmpty() && !this.rest.startsWith("|") && !this.rest.startsWith(")")) {
				parts.add(repeated(atom()));
			}
			options.add(() -> parts.stream().map(Supplier::get).collect(Collectors.joining()));
		}
		while (skip("|"));
		return () -> options.get(this.random.nextInt(options.size())).get();
	}

	private Supplier<String> atom() {
		if (skip("(")) {
			boolean lookahead = skip("?=") || skip("?!");
			skip("?:");
			Supplier<String> group = alternatives();
			skip(")");
			return lookahead ? () -> "" : group;
		}
		String atom = ATOM.matcher(this.rest).results().findFirst().orElseThrow().group();
		skip(atom);
		List<String> characters = IntStream.rangeClosed(' ', '~')
			.mapToObj(Character::toString)
			.filter(Pattern.compile(atom).asMatchPredicate())
			.toList();
		return () -> characters.isEmpty() ? "" : characters.get(this.random.nextInt(characters.size()));
	}

	private Supplier<String> repeated(Supplier<String> atom) {
		Matcher matcher = QUANTIFIER.matcher(this.rest);
		if (!matcher.lookingAt()) {
			return atom;
		}
		skip(matcher.group());
		String sign = matcher.group(1);
		int least = (sign != null) ? "*?+".indexOf(sign) / 2 : Integer.parseInt(matcher.group(2));
		int spare = Math.min(3, most(matcher, least) - least);
		return () -> IntStream.range(0, least + this.random.nextInt(spare + 1))
			.mapToObj((index) -> atom.get())
			.collect(Collectors.joining());
	}

	private static int most(Matcher quantifier, int least) {
		if (quantifier.group(1) != null) {
			return quantifier.group(1).equals("?") ? 1 : Integer.MAX_VALUE;
		}
		if (quantifier.group(3) == null) {
			return least;
		}
		return quantifier.group(4).isEmpty() ? Integer.MAX_VALUE : Integer.parseInt(quantifier.group(4));
	}

	private boolean skip(String prefix) {
		boolean found = this.rest.startsWith(prefix);
		this.rest = this.rest.substring(found ? prefix.length() : 0);
		return found;
	}

}
