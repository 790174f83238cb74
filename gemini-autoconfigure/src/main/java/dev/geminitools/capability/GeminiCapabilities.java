package dev.geminitools.capability;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/**
 * One model's flags on one backend, and where each value came from.
 *
 * @since 0.1.0
 */
public final class GeminiCapabilities {

	private static final Log logger = LogFactory.getLog(GeminiCapabilities.class);

	private final String model;

	private final GeminiBackend backend;

	private final Set<Capability> flags = EnumSet.noneOf(Capability.class);

	private final Map<Capability, String> sources = new EnumMap<>(Capability.class);

	private final Set<Capability> fixed = EnumSet.noneOf(Capability.class);

	private GeminiCapabilities(String model, GeminiBackend backend) {
		this.model = model;
		this.backend = backend;
	}

	/**
	 * Work out a model's flags.
	 * @param model the model's name, with or without a resource prefix
	 * @param backend the service that runs it
	 * @param overrides replacements for the defaults; later ones win, flag by flag
	 * @return the flags
	 */
	public static GeminiCapabilities of(String model, GeminiBackend backend, List<ModelOverride> overrides) {
		ModelName name = ModelName.of(model);
		GeminiCapabilities capabilities = new GeminiCapabilities(name.id(), backend);
		boolean known = name.isKnown();
		String source = known ? "default" : "default for an unknown model";
		for (Capability flag : Capability.values()) {
			capabilities.set(flag, name.defaultOf(flag), source);
		}
		for (int i = 0; i < overrides.size(); i++) {
			ModelOverride override = overrides.get(i);
			if (override.matches(name)) {
				known = true;
				String entry = "gemini-tools.models[" + i + "] (" + override.match() + ")";
				override.flags().forEach((flag, value) -> capabilities.set(flag, value, entry));
				capabilities.fixed.addAll(override.flags().keySet());
			}
		}
		if (backend == GeminiBackend.VERTEX_AI) {
			capabilities.set(Capability.SERVER_SIDE_TOOL_INVOCATIONS, false, "Vertex AI refuses it");
		}
		if (!known) {
			logger.info("Model '" + model
					+ "' is unknown, so it is treated as the newest Gemini. Describe it under gemini-tools.models if it can do less.");
		}
		return capabilities;
	}

	/**
	 * Return these flags with one that a refusal has shown to be otherwise. A flag that
	 * an override sets keeps its value.
	 * @param flag the flag
	 * @param value its value
	 * @return the flags
	 */
	public GeminiCapabilities learned(Capability flag, boolean value) {
		if (has(flag) == value || this.fixed.contains(flag)) {
			return this;
		}
		GeminiCapabilities copy = new GeminiCapabilities(this.model, this.backend);
		copy.flags.addAll(this.flags);
		copy.sources.putAll(this.sources);
		copy.fixed.addAll(this.fixed);
		copy.set(flag, value, "learned from a refusal");
		return copy;
	}

	private void set(Capability flag, boolean value, String source) {
		this.flags.remove(flag);
		if (value) {
			this.flags.add(flag);
		}
		this.sources.put(flag, source);
	}

	/**
	 * Return the model's name without any resource prefix.
	 * @return the name
	 */
	public String model() {
		return this.model;
	}

	public GeminiBackend backend() {
		return this.backend;
	}

	public boolean has(Capability flag) {
		return this.flags.contains(flag);
	}

	/**
	 * Say whether the application has set a flag.
	 * @param flag the flag
	 * @return whether an override names it
	 */
	public boolean isOverridden(Capability flag) {
		return this.fixed.contains(flag);
	}

	/**
	 * Say where a flag's value came from.
	 * @param flag the flag
	 * @return the default or the entry that set it, in words
	 */
	public String sourceOf(Capability flag) {
		return Objects.requireNonNull(this.sources.get(flag));
	}

	@Override
	public String toString() {
		return this.model + " on " + this.backend.displayName() + " " + this.flags;
	}

}
