package dev.geminitools.autoconfigure;

import java.util.Set;
import java.util.stream.Collectors;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.origin.Origin;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.convert.ConverterNotFoundException;

/**
 * Reports a wrong {@code gemini-tools} setting with its right form. It comes before
 * Boot's analyzers, which would print the value of a misplaced API key.
 */
@Order(Ordered.HIGHEST_PRECEDENCE)
class SettingsFailureAnalyzer extends AbstractFailureAnalyzer<RuntimeException> {

	private static final ConfigurationPropertyName PREFIX = ConfigurationPropertyName.of("gemini-tools");

	@Override
	protected @Nullable FailureAnalysis analyze(Throwable rootFailure, RuntimeException cause) {
		InvalidSettingException invalid = findCause(rootFailure, InvalidSettingException.class);
		if (invalid != null) {
			return new FailureAnalysis(invalid.getMessage(), invalid.form(), invalid);
		}
		BindException binding = findCause(rootFailure, BindException.class);
		if (binding != null && isSpringAisThinkingLevel(binding.getName())) {
			return new FailureAnalysis(binding.getName() + where(binding.getOrigin())
					+ " takes minimal, low, medium or high. For xhigh, use gemini-tools.generation.thinking-level.",
					SettingForms.GENERATION, binding);
		}
		if (binding == null || !(PREFIX.equals(binding.getName()) || PREFIX.isAncestorOf(binding.getName()))) {
			return null;
		}
		UnboundConfigurationPropertiesException unbound = findCause(binding,
				UnboundConfigurationPropertiesException.class);
		return (unbound != null) ? unknown(unbound) : unreadable(binding);
	}

	private static boolean isSpringAisThinkingLevel(ConfigurationPropertyName name) {
		return name.toString().matches("spring\\.ai\\.google\\.genai\\.chat\\.(options\\.)?thinking-level");
	}

	private FailureAnalysis unknown(UnboundConfigurationPropertiesException cause) {
		Set<ConfigurationProperty> properties = cause.getUnboundProperties();
		return new FailureAnalysis(
				properties.stream()
					.map((property) -> "There is no setting " + property.getName() + where(property.getOrigin()) + ".")
					.collect(Collectors.joining("\n")),
				properties.stream()
					.map((property) -> formOf(property.getName()))
					.distinct()
					.collect(Collectors.joining("\n\n")),
				cause);
	}

	private FailureAnalysis unreadable(BindException cause) {
		Throwable reason = NestedExceptionUtils.getMostSpecificCause(cause);
		String detail = (reason instanceof ConverterNotFoundException) ? "it holds a single value where settings belong"
				: reason.getMessage();
		return new FailureAnalysis(cause.getName() + where(cause.getOrigin()) + " is not valid: " + detail,
				formOf(cause.getName()), cause);
	}

	private static String formOf(ConfigurationPropertyName name) {
		return SettingForms.of(name.subName(1).toString());
	}

	private static String where(@Nullable Origin origin) {
		return (origin != null) ? " (" + origin + ")" : "";
	}

}
