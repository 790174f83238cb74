package dev.geminitools.autoconfigure;

import java.util.List;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

import dev.geminitools.internal.springai21.Confirmations;
import dev.geminitools.internal.support.ConfirmationRules;
import dev.geminitools.internal.support.SpringAiLine;
import dev.geminitools.internal.support.UnsupportedLibraryException;

/**
 * Spring AI's {@code spring.ai.tools.confirmation}, which it applies to its own manager
 * bean alone.
 *
 * @param enabled whether a tool's metadata can ask for a confirmation
 * @param tools the tools that always need one
 */
record ConfirmationSettings(boolean enabled, List<String> tools) {

	static final String TOOLS = "spring.ai.tools.confirmation.tools";

	static ConfirmationSettings from(Environment environment) {
		Binder binder = Binder.get(environment);
		List<String> tools = binder.bind(TOOLS, Bindable.listOf(String.class)).orElseGet(List::of);
		if (!tools.isEmpty() && !SpringAiLine.HAS_PARTS) {
			throw new UnsupportedLibraryException(
					TOOLS + " is set, but Spring AI 2.0 has no confirmation, so those tools would run unasked.",
					"Use Spring AI 2.1 or newer, or remove the setting.");
		}
		return new ConfirmationSettings(binder.bind("spring.ai.tools.confirmation.enabled", Boolean.class).orElse(true),
				tools);
	}

	ConfirmationRules toRules(BeanFactory beans) {
		return SpringAiLine.HAS_PARTS ? Confirmations.of(this.enabled, this.tools, beans) : ConfirmationRules.NONE;
	}

}
