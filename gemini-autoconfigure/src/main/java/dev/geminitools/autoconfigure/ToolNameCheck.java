package dev.geminitools.autoconfigure;

import java.util.List;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.util.PatternMatchUtils;

import dev.geminitools.internal.execution.ExecutionRule;
import dev.geminitools.internal.support.Names;
import dev.geminitools.tool.GeminiToolCallbackResolver;

/**
 * Warns at startup of a setting that names no known tool. It cannot be an error, because
 * the tool may come with a request.
 */
record ToolNameCheck(List<ExecutionRule> rules, List<String> confirmed,
		ObjectProvider<GeminiToolCallbackResolver> resolvers) implements SmartInitializingSingleton {

	private static final Log logger = LogFactory.getLog(ToolNameCheck.class);

	@Override
	public void afterSingletonsInstantiated() {
		if (this.rules.isEmpty() && this.confirmed.isEmpty()) {
			return;
		}
		List<String> known = this.resolvers.stream()
			.flatMap((resolver) -> resolver.all().stream())
			.map((tool) -> tool.getToolDefinition().name())
			.toList();
		this.rules.stream()
			.flatMap((rule) -> rule.patterns().stream())
			.distinct()
			.filter((pattern) -> known.stream().noneMatch((name) -> PatternMatchUtils.simpleMatch(pattern, name)))
			.forEach((pattern) -> warn(pattern, "gemini-tools.execution", known, ""));
		this.confirmed.stream()
			.filter((name) -> !known.contains(name))
			.forEach((name) -> warn(name, ConfirmationSettings.TOOLS, known,
					" Only exact names count there, and a tool that is not named runs unasked."));
	}

	private static void warn(String entry, String setting, List<String> known, String consequence) {
		String nearest = Names.nearest(entry, known).map(" The nearest name is '%s'."::formatted).orElse("");
		logger.warn("'%s' in %s matches no known tool.%s%s It still applies to tools that come with a request."
			.formatted(entry, setting, nearest, consequence));
	}

}
