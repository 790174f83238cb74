package dev.geminitools.autoconfigure;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.core.io.support.SpringFactoriesLoader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;

class VersionCheckTests {

	@ParameterizedTest
	@CsvSource({ "3.5.9,2.0.2,Spring Boot 3.5.9.", "4.2.0,1.1.8,Spring AI 1.1.8.",
			"3.5.9,1.1.8,Spring Boot 3.5.9 and Spring AI 1.1.8." })
	void oldVersionsAreNamedInOneReport(String boot, String springAi, String found) {
		assertThatExceptionOfType(InvalidSettingException.class).isThrownBy(() -> VersionCheck.check(boot, springAi))
			.satisfies((ex) -> assertThat(new SettingsFailureAnalyzer().analyze(ex).getDescription())
				.endsWith("the application has " + found));
	}

	@ParameterizedTest
	@CsvSource({ "4.0.10,2.0.1", "10.0.0,10.0.0", "," })
	void newerAndUnknownVersionsPass(String boot, String springAi) {
		assertThatNoException().isThrownBy(() -> VersionCheck.check(boot, springAi));
	}

	@Test
	void bootFindsItAndSpringAiStatesItsVersion() {
		assertThat(SpringFactoriesLoader.forDefaultResourceLocation().load(ApplicationContextInitializer.class))
			.hasAtLeastOneElementOfType(VersionCheck.class);
		assertThat(ChatModel.class.getPackage().getImplementationVersion()).startsWith("2.");
	}

}
