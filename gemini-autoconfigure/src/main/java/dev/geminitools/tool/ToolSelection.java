package dev.geminitools.tool;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.beans.factory.support.ScopeNotActiveException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.util.PatternMatchUtils;

import dev.geminitools.error.ToolSelectionException;

/**
 * What some names and patterns match at one moment.
 */
final class ToolSelection {

	private static final Log logger = LogFactory.getLog(ToolSelection.class);

	private final String asker;

	private final List<String> entries;

	private final Set<String> unmatched;

	private final List<ToolCandidate> known = new ArrayList<>();

	// Sorted, because reflection lists methods in no fixed order and a request that stays
	// the same can be served from Gemini's cache.
	private final Map<String, List<ToolCandidate>> matches = new TreeMap<>();

	private final Map<String, RuntimeException> unreadable = new LinkedHashMap<>();

	private boolean fixed = true;

	ToolSelection(String asker, List<String> entries, List<ToolSource> sources) {
		this.asker = asker;
		this.entries = entries;
		this.unmatched = new LinkedHashSet<>(entries);
		boolean open = hasPatterns();
		for (ToolSource source : sources) {
			boolean matched = false;
			for (ToolCandidate candidate : read(source)) {
				matched |= consider(candidate);
			}
			this.fixed &= source.isFixed() || !(open || matched);
		}
	}

	private List<ToolCandidate> read(ToolSource source) {
		try {
			return source.read();
		}
		catch (RuntimeException ex) {
			logger.debug("The tools of bean '" + source.beanName() + "' cannot be listed", ex);
			this.unreadable.put(source.beanName(), ex);
			return List.of();
		}
	}

	private boolean consider(ToolCandidate candidate) {
		this.known.add(candidate);
		boolean matched = false;
		for (String entry : this.entries) {
			if (PatternMatchUtils.simpleMatch(entry, candidate.name())) {
				this.unmatched.remove(entry);
				matched = true;
			}
		}
		if (matched) {
			List<ToolCandidate> namesakes = this.matches.computeIfAbsent(candidate.name(), (name) -> new ArrayList<>());
			if (namesakes.stream().noneMatch(candidate::isSameToolAs)) {
				namesakes.add(candidate);
			}
		}
		return matched;
	}

	private boolean hasPatterns() {
		return this.entries.stream().anyMatch((entry) -> entry.contains("*"));
	}

	// A provider that is down matters only if it might have had one of the tools.
	private boolean lacksSources() {
		return !this.unreadable.isEmpty() && (hasPatterns() || !this.unmatched.isEmpty());
	}

	// Whether a tool source can be read only within a scope, such as a web request.
	boolean awaitsScope() {
		return lacksSources() && this.unreadable.values().stream().allMatch(ScopeNotActiveException.class::isInstance);
	}

	// Whether the same names will always select the same tools.
	boolean isFixed() {
		return this.fixed;
	}

	Set<String> unmatched() {
		return this.unmatched;
	}

	void requireReadableSources() {
		if (lacksSources()) {
			Map.Entry<String, RuntimeException> first = this.unreadable.entrySet().iterator().next();
			throw new ToolSelectionException(
					"%s asks for %s, but the tools of bean '%s' cannot be listed (%s).".formatted(this.asker,
							this.entries, first.getKey(), NestedExceptionUtils.getMostSpecificCause(first.getValue())),
					"Make that bean work, or ask only for tools of other beans, by their exact names.",
					first.getValue());
		}
	}

	void requireMatches(ToolBeanScanner scanner) {
		if (!this.unmatched.isEmpty()) {
			throw new MissingToolDiagnosis(this.known, scanner).explain(this.asker, this.unmatched);
		}
	}

	List<ToolCallback> callbacks() {
		return this.matches.values().stream().map(this::onlyCallback).toList();
	}

	@Nullable ToolCallback callbackNamed(String name) {
		List<ToolCandidate> namesakes = this.matches.get(name);
		if (namesakes == null) {
			requireReadableSources();
			return null;
		}
		return onlyCallback(namesakes);
	}

	List<ToolCallback> usableCallbacks() {
		this.unreadable.forEach((bean, ex) -> logger.warn("The tools of bean '" + bean + "' cannot be listed: " + ex));
		List<ToolCallback> callbacks = new ArrayList<>();
		for (ToolCandidate candidate : this.matches.values().stream().flatMap(List::stream).toList()) {
			try {
				callbacks.add(candidate.callback().get());
			}
			catch (ToolSelectionException ex) {
				logger.warn(ex.getMessage());
			}
		}
		return List.copyOf(callbacks);
	}

	private ToolCallback onlyCallback(List<ToolCandidate> namesakes) {
		if (namesakes.size() > 1) {
			throw new ToolSelectionException(
					"%s asks for '%s', which is the name of %d different tools: %s.".formatted(this.asker,
							namesakes.get(0).name(), namesakes.size(),
							namesakes.stream().map(ToolCandidate::origin).collect(Collectors.joining(" and "))),
					"Give each its own name, with @Tool(name = \"...\"), another bean name or an McpToolNamePrefixGenerator.");
		}
		return namesakes.get(0).callback().get();
	}

}
