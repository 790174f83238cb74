package dev.geminitools.tool;

import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;

import dev.geminitools.error.ToolSelectionException;
import dev.geminitools.internal.support.Names;

/**
 * Finds the likely reason why a name matches no tool.
 */
final class MissingToolDiagnosis {

	private static final int MAX_LISTED = 30;

	private static final int MAX_TYPOS = 2;

	private final List<ToolCandidate> known;

	private final ToolBeanScanner scanner;

	MissingToolDiagnosis(List<ToolCandidate> known, ToolBeanScanner scanner) {
		this.known = known;
		this.scanner = scanner;
	}

	ToolSelectionException explain(String asker, Collection<String> entries) {
		String available = this.known.isEmpty() ? "The application context has no tools."
				: "The tools are: " + names((tool) -> true) + ".";
		return new ToolSelectionException("%s asks for '%s', which no tool matches. %s".formatted(asker,
				String.join("' and '", entries), available),
				entries.stream().map(this::remedy).distinct().collect(Collectors.joining(" ")));
	}

	private String remedy(String entry) {
		String ofBean = names((tool) -> tool.beanName().equals(entry)
				|| (tool.method() != null && tool.method().getDeclaringClass().getSimpleName().equals(entry)));
		if (!ofBean.isEmpty()) {
			return "'%s' names a bean or its class; name its tools instead: %s.".formatted(entry, ofBean);
		}
		String renamed = names((tool) -> tool.method() != null && tool.method().getName().equals(entry));
		if (!renamed.isEmpty()) {
			return "The method '%s' has another name as a tool; use that: %s.".formatted(entry, renamed);
		}
		List<ScannedBean> beans = this.scanner.beans();
		if (beans.stream().anyMatch((bean) -> bean.name().equals(entry) && FunctionTools.isFunction(bean.type()))) {
			return "The bean '%s' is not a tool until it says what it does; add @Description to it.".formatted(entry);
		}
		String similar = names((tool) -> resembles(entry, tool.name()));
		if (!similar.isEmpty()) {
			return "For '%s', did you mean %s?".formatted(entry, similar);
		}
		if (entry.contains(".*") || entry.chars().anyMatch((character) -> "?[]|^$,\"' ".indexOf(character) >= 0)) {
			return "Give each name on its own, without quotes or brackets; the only wildcard is *, as in weather*.";
		}
		for (ScannedBean bean : beans) {
			if (!bean.type().getName().startsWith("org.springframework.") && declares(bean.type(), entry)) {
				return "The bean '%s' has a method '%s'; to make it a tool, annotate it with @Tool and let it return a value, not a function."
					.formatted(bean.name(), entry);
			}
		}
		return "Check that the class with the @Tool method is a bean (@Component in a scanned package, or @Bean) and that its profile or MCP connection is active.";
	}

	private String names(Predicate<ToolCandidate> filter) {
		List<String> names = this.known.stream().filter(filter).map(ToolCandidate::name).distinct().sorted().toList();
		String listed = names.stream().limit(MAX_LISTED).collect(Collectors.joining(", "));
		return (names.size() > MAX_LISTED) ? listed + " and " + (names.size() - MAX_LISTED) + " more" : listed;
	}

	private static boolean declares(Class<?> type, String methodName) {
		return MethodTools.declaredMethods(type).stream().map(Method::getName).anyMatch(methodName::equals);
	}

	// A name also resembles the entry when an MCP client has put a prefix on it.
	private static boolean resembles(String entry, String name) {
		String wanted = lettersAndDigits(entry);
		String actual = lettersAndDigits(name);
		return wanted.length() > MAX_TYPOS && (actual.contains(wanted) || Names.distance(wanted, actual) <= MAX_TYPOS);
	}

	private static String lettersAndDigits(String text) {
		return text.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
	}

}
