package dev.geminitools.capability;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a model's name says about it. This is the only place that reads names.
 */
record ModelName(String full, String id) {

	private static final Pattern GENERATION = Pattern.compile("gemini-(?:live-)?(\\d{1,3})(?:\\.(\\d{1,3}))?(?:-.*)?");

	private static final Pattern UNNUMBERED_FIRST_GENERATION = Pattern.compile("gemini-pro(-vision)?");

	static ModelName of(String name) {
		String full = name.strip().toLowerCase(Locale.ROOT);
		// A tuned model's name is its owner's choice and says nothing.
		boolean tuned = full.startsWith("tunedmodels/") || full.contains("endpoints/");
		return new ModelName(full, tuned ? full : full.substring(full.lastIndexOf('/') + 1));
	}

	boolean isKnown() {
		return isVersionedGemini() || lacksFunctions() || isBefore(3, 0);
	}

	private boolean isVersionedGemini() {
		return GENERATION.matcher(this.id).matches() || (this.id.startsWith("gemini-") && this.id.endsWith("-latest"));
	}

	private boolean followsRulesOf36() {
		return !isBefore(3, 6) || this.id.startsWith("gemini-3.5-flash-lite");
	}

	boolean defaultOf(Capability flag) {
		return switch (flag) {
			case NATIVE_OUTPUT, BOUNDS_IN_SCHEMAS -> true;
			case FUNCTION_TOOLS -> !lacksFunctions();
			case OUTPUT_TOOL_WITH_BUILTIN_TOOLS, ALL_BUILTIN_TOOLS_TOGETHER -> false;
			case NATIVE_OUTPUT_WITH_FUNCTION_TOOLS, FUNCTION_TOOLS_WITH_BUILTIN_TOOLS ->
				!isBefore(3, 0) && !lacksFunctions();
			case NATIVE_OUTPUT_WITH_BUILTIN_TOOLS, SERVER_SIDE_TOOL_INVOCATIONS, REQUIRES_THOUGHT_SIGNATURES,
					MEDIA_IN_FUNCTION_RESPONSES, THINKING_LEVELS ->
				!isBefore(3, 0);
			case REQUIRES_FINAL_USER_TURN -> followsRulesOf36();
			// A tuned model or a Gemma may use temperature and topP, and no model refuses
			// them yet.
			case DEFAULT_SAMPLING -> !isVersionedGemini() || !followsRulesOf36();
			case LONG_REQUESTS -> !isBefore(4, 0);
			// An alias can stand for a model that has the minimal level, so the level is
			// sent and Gemini decides.
			case THINKING_LEVEL_MINIMAL ->
				!GENERATION.matcher(this.id).matches() || (isBefore(3, 8) && !this.id.matches("gemini-3[.\\d]*-pro.*"));
			case THINKING_LEVEL_XHIGH -> !isBefore(4, 1) || this.id.matches("gemini-4-(neon|hydrogen).*");
		};
	}

	private boolean lacksFunctions() {
		return this.id.startsWith("gemma-3") || this.id.startsWith("nano-banana")
				|| (this.id.startsWith("gemini-") && (this.id.contains("-image") || this.id.contains("-nano-banana")));
	}

	// A name without a generation counts as the newest.
	private boolean isBefore(int major, int minor) {
		Matcher generation = GENERATION.matcher(this.id);
		if (!generation.matches()) {
			return UNNUMBERED_FIRST_GENERATION.matcher(this.id).matches();
		}
		int ownMajor = Integer.parseInt(generation.group(1));
		int ownMinor = (generation.group(2) != null) ? Integer.parseInt(generation.group(2)) : 0;
		return ownMajor < major || (ownMajor == major && ownMinor < minor);
	}

}
