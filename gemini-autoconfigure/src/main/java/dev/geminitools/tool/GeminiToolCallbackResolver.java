package dev.geminitools.tool;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.resolution.ToolCallbackResolver;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.Assert;
import org.springframework.util.PatternMatchUtils;

import dev.geminitools.error.ToolSelectionException;

/**
 * Finds the tools of an application context by name: {@code @Tool} methods on beans,
 * {@code Function}, {@code BiFunction}, {@code Supplier} and {@code Consumer} beans that
 * carry {@code @Description}, and {@code ToolCallback} and {@code ToolCallbackProvider}
 * beans. No bean is touched until a tool is asked for, so a tool bean may itself depend
 * on {@code ChatClient.Builder}.
 *
 * @since 0.1.0
 */
public class GeminiToolCallbackResolver implements ToolCallbackResolver, SmartInitializingSingleton {

	private static final Log logger = LogFactory.getLog(GeminiToolCallbackResolver.class);

	private static final String INCLUDE = "gemini-tools.include";

	private final ToolBeanScanner scanner;

	private final List<String> include;

	private final Set<String> reportedMissing = ConcurrentHashMap.newKeySet();

	private volatile boolean started;

	private volatile @Nullable List<ToolSource> sources;

	private volatile @Nullable List<ToolCallback> fixedIncluded;

	/**
	 * Create a resolver.
	 * @param beanFactory the factory whose beans, and whose ancestors' beans, hold the
	 * tools
	 * @param include names or patterns of the tools to offer on every request
	 */
	public GeminiToolCallbackResolver(ConfigurableListableBeanFactory beanFactory, List<String> include) {
		this.scanner = new ToolBeanScanner(beanFactory);
		this.include = List.copyOf(include);
		this.fixedIncluded = include.isEmpty() ? List.of() : null;
	}

	/**
	 * Select tools for {@code ChatClient}'s {@code tools(...)}.
	 * @param namesOrPatterns tool names, in which {@code *} stands for any characters
	 * @return each matching tool once
	 * @throws ToolSelectionException if a name matches no tool, or two different ones
	 */
	public ToolCallback[] select(String... namesOrPatterns) {
		Assert.noNullElements(namesOrPatterns, "'namesOrPatterns' must not contain null");
		ToolSelection selection = new ToolSelection("select(...)", List.of(namesOrPatterns), sources());
		selection.requireReadableSources();
		selection.requireMatches(this.scanner);
		return selection.callbacks().toArray(ToolCallback[]::new);
	}

	/**
	 * Return the tools to offer on every request, as providers list them now. A tool that
	 * its provider has withdrawn since startup is left out.
	 * @return each included tool once
	 */
	public List<ToolCallback> included() {
		List<ToolCallback> fixed = this.fixedIncluded;
		if (fixed != null) {
			return fixed;
		}
		ToolSelection selection = new ToolSelection(INCLUDE, this.include, sources());
		selection.requireReadableSources();
		for (String missing : selection.unmatched()) {
			if (this.reportedMissing.add(missing)) {
				logger.warn(
						"'%s' in %s matches no tool at present, so requests go without it".formatted(missing, INCLUDE));
			}
		}
		return selection.callbacks();
	}

	/**
	 * Return the names and patterns behind {@link #included()}.
	 * @return the names and patterns
	 */
	public List<String> includePatterns() {
		return this.include;
	}

	/**
	 * Return the context's tools, for diagnostics. Different tools with the same name are
	 * all listed; tools that cannot be called and providers that cannot be read are not.
	 * @return the tools
	 */
	public List<ToolCallback> all() {
		return new ToolSelection("all()", List.of("*"), sources()).usableCallbacks();
	}

	/**
	 * Resolve a tool that the request did not offer. Spring AI asks only when its
	 * resolution fallback is on. So that a model cannot run any bean by guessing its
	 * name, this gives just the included tools and those that Spring AI's own resolver
	 * knows: {@code ToolCallback} beans, and providers other than MCP's.
	 * @param toolName the exact name
	 * @return the tool, or {@code null}
	 */
	@Override
	public @Nullable ToolCallback resolve(String toolName) {
		Assert.hasText(toolName, "'toolName' must not be empty");
		boolean included = this.include.stream().anyMatch((entry) -> PatternMatchUtils.simpleMatch(entry, toolName));
		List<ToolSource> allowed = sources().stream().filter((source) -> included || source.isResolvable()).toList();
		return new ToolSelection("resolve(...)", List.of(toolName), allowed).callbackNamed(toolName);
	}

	@Override
	public void afterSingletonsInstantiated() {
		this.started = true;
		if (this.include.isEmpty()) {
			return;
		}
		ToolSelection selection = new ToolSelection(INCLUDE, this.include, sources());
		List<ToolCallback> callbacks = selection.callbacks();
		if (selection.awaitsScope()) {
			return;
		}
		selection.requireReadableSources();
		selection.requireMatches(this.scanner);
		if (selection.isFixed()) {
			this.fixedIncluded = callbacks;
		}
	}

	private List<ToolSource> sources() {
		List<ToolSource> sources = this.sources;
		if (sources == null) {
			// Until a bean exists only its declared type is known, so an early scan is
			// not kept.
			boolean complete = this.started;
			sources = this.scanner.scan();
			if (complete) {
				this.sources = sources;
			}
		}
		return sources;
	}

}
