package dev.geminitools.test;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

class OptionRulesTests {

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			m | 'thinkingBudget':9,'thinkingLevel':'LOW' | only one of thinking budget and thinking level
			m | 'thinkingBudget':9,'thinkingLevel':'THINKING_LEVEL_UNSPECIFIED' |
			gemini-2.5-pro | 'thinking_level':'low' | Thinking level is not supported
			gemini-2.5-flash | 'thinkingBudget':0 |
			gemini-3.6-flash | 'thinkingBudget':0 | budget 0 is not supported
			gemini-3.6-flash | 'thinkingBudget':9 |
			gemini-4-neon | 'thinkingBudget':9 |
			vertex/gemini-4-neon | 'thinkingBudget':9 | budget is not supported
			gemini-3.6-flash | 'thinkingLevel':'MINIMAL' |
			gemini-3.5-flash-lite | 'thinkingLevel':'MINIMAL' |
			gemini-flash-latest | 'thinkingLevel':'MINIMAL' |
			gemini-3.8-flash | 'thinkingLevel':'minimal' | Thinking level MINIMAL is not supported
			gemini-3.1-pro-preview | 'thinkingLevel':'MINIMAL' | Thinking level MINIMAL is not supported
			gemini-4-neon | 'thinkingLevel':'MINIMAL' | Thinking level MINIMAL is not supported
			gemini-4-neon | 'thinkingLevel':'XHIGH' |
			gemini-4-argon | 'thinkingLevel':'XHIGH' | Thinking level XHIGH is not supported
			gemini-3.8-flash | 'thinkingLevel':'XHIGH' | Thinking level XHIGH is not supported
			""")
	void thinkingFollowsTheModel(String model, String thinking, String message) {
		Requests.assertOutcome(Requests.withFields(model, "'generationConfig':{'thinkingConfig':{" + thinking + "}}"),
				message);
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
			gemini-2.5-flash | 'presencePenalty':0.1 | Penalty is not enabled for models/gemini-2.5-flash
			gemini-2.5-flash | 'presencePenalty':0 |
			vertex/gemini-2.5-flash | 'presencePenalty':0.1 |
			vertex/gemini-4-neon | 'frequencyPenalty':0.1 | Penalty is not enabled
			vertex/gemini-4-neon | 'candidateCount':2 | Multiple candidates
			vertex/gemini-4-neon | 'candidateCount':1 |
			gemini-4-neon | 'candidateCount':2,'frequencyPenalty':0.1 |
			""")
	void penaltiesAndCandidatesFollowTheModel(String model, String options, String message) {
		Requests.assertOutcome(Requests.withFields(model, "'generationConfig':{" + options + "}"), message);
	}

	@ParameterizedTest
	@ValueSource(strings = { "gemini-nano-banana-2.1", "nano-banana-pro-preview", "nano-banana-2" })
	void nanoBananaIsAnImageModel(String model) {
		assertThat(Requests.declaring(model, "{'name':'a'}").rejection()).contains("Function calling is not enabled");
	}

}
