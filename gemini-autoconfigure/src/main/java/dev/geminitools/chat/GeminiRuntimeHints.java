package dev.geminitools.chat;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.aot.hint.BindingReflectionHintsRegistrar;
import org.springframework.aot.hint.ExecutableMode;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.aot.hint.TypeReference;

import dev.geminitools.internal.wire.SpringAiMapping;

/**
 * What the model reaches by reflection.
 */
class GeminiRuntimeHints implements RuntimeHintsRegistrar {

	@Override
	public void registerHints(RuntimeHints hints, @Nullable ClassLoader classLoader) {
		hints.reflection()
			.registerType(GoogleGenAiChatModel.class, (type) -> type.withMethod(SpringAiMapping.METHOD_NAME,
					TypeReference.listOf(Prompt.class), ExecutableMode.INVOKE));
		new BindingReflectionHintsRegistrar().registerReflectionHints(hints.reflection(), Findings.class,
				LoopFindings.class);
	}

}
