package dev.geminitools.test;

import java.util.Locale;

import tools.jackson.databind.JsonNode;

/**
 * Checks the generation options that depend on the model: thinking, penalties and the
 * number of candidates.
 */
final class OptionRules {

	private final JsonNode config;

	private final ModelName model;

	private final boolean vertexAi;

	OptionRules(JsonNode config, ModelName model, boolean vertexAi) {
		this.config = config;
		this.model = model;
		this.vertexAi = vertexAi;
	}

	void check() {
		checkThinking(Json.field(this.config, "thinkingConfig"));
		boolean gemini4OnVertexAi = this.vertexAi && this.model.isGemini4();
		boolean penalties = number("presencePenalty") != 0 || number("frequencyPenalty") != 0;
		Rejection.when(penalties && (gemini4OnVertexAi || (!this.vertexAi && this.model.is("gemini-2\\.5-flash"))),
				"Penalty is not enabled for models/" + this.model.name());
		Rejection.when(gemini4OnVertexAi && number("candidateCount") > 1,
				"Multiple candidates is not enabled for models/" + this.model.name());
	}

	private void checkThinking(JsonNode thinking) {
		String level = Json.text(thinking, "thinkingLevel").toUpperCase(Locale.ROOT);
		boolean hasLevel = !level.isEmpty() && !level.equals("THINKING_LEVEL_UNSPECIFIED");
		if (Json.has(thinking, "thinkingBudget")) {
			Rejection.when(hasLevel, "You can only set only one of thinking budget and thinking level.");
			Rejection.when(this.vertexAi && this.model.isGemini4(), "Thinking budget is not supported for this model.");
			Rejection.when(
					Json.field(thinking, "thinkingBudget").asInt(-1) == 0
							&& this.model.is("gemini-3\\.6-flash(?!-lite).*"),
					"Thinking budget 0 is not supported for this model.");
		}
		Rejection.when(hasLevel && !this.model.isGemini3OrNewer(), "Thinking level is not supported for this model.");
		Rejection.when(lacks(level), "Thinking level " + level
				+ " is not supported for this model. Please retry with other thinking level.");
	}

	private boolean lacks(String level) {
		return switch (level) {
			case "MINIMAL" -> this.model.isGemini4() || this.model.is("gemini-3\\.(8-|1-pro).*");
			case "XHIGH" -> this.model.is("gemini-(3[.-]|4-(?!neon|hydrogen)).*");
			default -> false;
		};
	}

	private double number(String option) {
		return Json.field(this.config, option).asDouble(0);
	}

}
