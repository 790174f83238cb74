package dev.geminitools.chat;

import org.jspecify.annotations.Nullable;
import org.springframework.aot.hint.BindingReflectionHintsRegistrar;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;

import dev.geminitools.internal.findings.Findings;
import dev.geminitools.internal.findings.LoopFindings;
import dev.geminitools.internal.options.GeminiOptions;
import dev.geminitools.internal.support.PrivateMembers;

/**
 * What the model reaches by reflection.
 */
class GeminiRuntimeHints implements RuntimeHintsRegistrar {

	@Override
	public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
		PrivateMembers.registerHints(hints.reflection());
		hints.reflection().registerType(GeminiOptions.class, MemberCategory.UNSAFE_ALLOCATED);
		new BindingReflectionHintsRegistrar().registerReflectionHints(hints.reflection(), Findings.class,
				LoopFindings.class);
	}

}
