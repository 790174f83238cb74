package dev.geminitools.result;

import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.web.config.SpringDataJackson3Configuration;
import tools.jackson.databind.json.JsonMapper;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(OutputCaptureExtension.class)
class PageWarningTests extends AbstractResultTests {

	@Test
	void springDataWarnsOfTheApplicationsPagesButNotOfATools(CapturedOutput log) {
		application().withUserConfiguration(SpringDataJackson3Configuration.class).run((context) -> {
			assertThat(resultOf(Route.INJECTED_CALL, context, () -> new PageImpl<>(List.of(7))).propertyNames())
				.containsExactlyInAnyOrder("content", "last", "number", "size", "totalElements", "totalPages");
			assertThat(log).doesNotContain("Serializing PageImpl");
			context.getBean(JsonMapper.class).writeValueAsString(new PageImpl<>(List.of(7)));
			assertThat(log).contains("Serializing PageImpl");
		});
	}

}
