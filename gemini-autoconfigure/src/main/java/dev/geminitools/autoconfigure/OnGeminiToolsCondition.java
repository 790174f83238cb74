package dev.geminitools.autoconfigure;

import org.springframework.ai.model.SpringAIModelProperties;
import org.springframework.ai.model.SpringAIModels;
import org.springframework.boot.autoconfigure.condition.ConditionOutcome;
import org.springframework.boot.autoconfigure.condition.SpringBootCondition;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;

/**
 * Matches unless the starter is switched off or another provider is chosen. Boot's
 * property conditions would take {@code yes}, {@code on} or a typo for "off".
 */
class OnGeminiToolsCondition extends SpringBootCondition {

	@Override
	public ConditionOutcome getMatchOutcome(ConditionContext context, AnnotatedTypeMetadata metadata) {
		if (!Binder.get(context.getEnvironment()).bind("gemini-tools.enabled", Boolean.class).orElse(true)) {
			return ConditionOutcome.noMatch("gemini-tools.enabled is false");
		}
		String provider = context.getEnvironment()
			.getProperty(SpringAIModelProperties.CHAT_MODEL, SpringAIModels.GOOGLE_GEN_AI);
		return new ConditionOutcome(SpringAIModels.GOOGLE_GEN_AI.equalsIgnoreCase(provider),
				SpringAIModelProperties.CHAT_MODEL + " is '" + provider + "'");
	}

}
