package dev.geminitools.autoconfigure;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.model.google.genai.autoconfigure.chat.GoogleGenAiChatProperties;
import org.springframework.ai.model.google.genai.autoconfigure.chat.GoogleGenAiConnectionProperties;
import org.springframework.beans.BeanUtils;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.util.StringUtils;

/**
 * Finds settings that were put under a prefix where nothing reads them.
 */
final class MisplacedSettings {

	private static final String GOOGLE = "spring.ai.google.genai.";

	private static final List<String> WRONG_PREFIXES = List.of("gemini.tools", "gemini-tool", "spring.gemini-tools",
			"spring.ai.gemini-tools", GOOGLE + "gemini-tools");

	private static final Map<String, String> RIGHT_NAMES = Map.of(GOOGLE + "model", GOOGLE + "chat.model",
			GOOGLE + "base-url", "gemini-tools.base-url", GOOGLE + "timeout", "gemini-tools.timeout",
			GOOGLE + "chat.timeout", "gemini-tools.timeout", GOOGLE + "chat.max-tokens",
			GOOGLE + "chat.max-output-tokens", GOOGLE + "chat.seed", "gemini-tools.generation.seed",
			GOOGLE + "chat.media-resolution", "gemini-tools.generation.media-resolution",
			GOOGLE + "chat.response-modalities", "gemini-tools.generation.response-modalities");

	private MisplacedSettings() {
	}

	// An application may read a misplaced key itself, so the key is allowed when the
	// right one is set too.
	static void check(Environment environment) {
		for (String section : List.of("spring.ai.google.genai", GOOGLE + "chat")) {
			// YAML reads a key as plain text when no ordinary space follows its colon.
			if (StringUtils.hasText(environment.getProperty(section))) {
				throw new InvalidSettingException(section + " holds a single value where settings belong.",
						"Put an ordinary space after each colon under it.");
			}
		}
		Set<ConfigurationPropertyName> names = new LinkedHashSet<>();
		for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
			// Environment variables are skipped: GEMINI_TOOLS_TIMEOUT is listed as
			// gemini.tools.timeout, which looks misplaced, but Boot binds it.
			if (source instanceof IterableConfigurationPropertySource listed
					&& !(source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource)) {
				listed.forEach(names::add);
			}
		}
		for (ConfigurationPropertyName name : names) {
			String right = rightNameOf(name);
			if (right != null && !environment.containsProperty(right)
					&& names.stream().noneMatch(ConfigurationPropertyName.of(right)::isAncestorOf)) {
				throw new InvalidSettingException("Nothing reads the setting " + name + ".",
						"Write it as " + right + ".");
			}
		}
	}

	private static @Nullable String rightNameOf(ConfigurationPropertyName name) {
		for (Map.Entry<String, String> entry : RIGHT_NAMES.entrySet()) {
			ConfigurationPropertyName wrong = ConfigurationPropertyName.of(entry.getKey());
			if ((wrong.equals(name) || (wrong.isParentOf(name) && name.isLastElementIndexed()))
					&& !isReadBySpringAi(wrong)) {
				return entry.getValue();
			}
		}
		for (String prefix : WRONG_PREFIXES) {
			ConfigurationPropertyName wrong = ConfigurationPropertyName.of(prefix);
			if (wrong.isAncestorOf(name) && hasProperty(GeminiToolsProperties.class,
					name.getElement(wrong.getNumberOfElements(), Form.UNIFORM))) {
				return "gemini-tools." + name.subName(wrong.getNumberOfElements());
			}
		}
		return null;
	}

	// A later release of Spring AI may add a setting of this name, which is then not
	// misplaced.
	private static boolean isReadBySpringAi(ConfigurationPropertyName name) {
		return hasProperty(name.toString().startsWith(GOOGLE + "chat.") ? GoogleGenAiChatProperties.class
				: GoogleGenAiConnectionProperties.class, name.getLastElement(Form.UNIFORM));
	}

	private static boolean hasProperty(Class<?> type, String name) {
		return Stream.of(BeanUtils.getPropertyDescriptors(type))
			.anyMatch((property) -> property.getWriteMethod() != null && property.getName().equalsIgnoreCase(name));
	}

}
