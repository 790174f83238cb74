package dev.geminitools.capability;

import java.util.Locale;
import java.util.Map;

import org.springframework.util.Assert;
import org.springframework.util.PatternMatchUtils;

/**
 * Flags that replace the defaults for the models that match a pattern.
 *
 * @param match a model name, in which {@code *} stands for any text
 * @param flags the flags to replace
 * @since 0.1.0
 */
public record ModelOverride(String match, Map<Capability, Boolean> flags) {

	public ModelOverride {
		Assert.hasText(match, "'match' must be a model name or pattern");
		flags = Map.copyOf(flags);
	}

	boolean matches(ModelName model) {
		String pattern = this.match.strip().toLowerCase(Locale.ROOT);
		return PatternMatchUtils.simpleMatch(pattern, model.full())
				|| PatternMatchUtils.simpleMatch(pattern, model.id())
				|| PatternMatchUtils.simpleMatch(pattern, "models/" + model.id());
	}

}
