package dev.geminitools.samples.desk;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.util.StringUtils;

/**
 * Serves the support desk with Gemini, or without a key with a scripted stand-in.
 *
 * @since 0.1.0
 */
@SpringBootApplication
public class SupportDeskApplication {

	public static void main(String[] args) {
		SpringApplication application = new SpringApplication(SupportDeskApplication.class);
		if (!StringUtils.hasText(System.getenv("GEMINI_API_KEY"))) {
			System.out.println("GEMINI_API_KEY is not set, so the model's side is scripted. The rest runs for real.");
			application.addInitializers(new ScriptedModel());
		}
		System.out.println(application.run(args)
			.getEnvironment()
			.resolvePlaceholders("The support desk is at http://${server.address}:${local.server.port}"));
	}

}
