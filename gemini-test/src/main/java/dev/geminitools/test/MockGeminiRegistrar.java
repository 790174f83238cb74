package dev.geminitools.test;

import java.util.Map;
import java.util.function.Predicate;

import com.google.genai.Client;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/**
 * Starts the server and points the application at it. This runs after the test's own
 * property sources are in place, so that it outranks them, and before any configuration
 * class is read, because Spring AI creates its client that early.
 */
final class MockGeminiRegistrar implements BeanDefinitionRegistryPostProcessor {

	static final String BEAN_NAME = "mockGeminiServer";

	private static final String API_KEY = "mock-gemini-key";

	private static final String PREFIX = "spring.ai.google.genai.";

	private final ConfigurableEnvironment environment;

	MockGeminiRegistrar(ConfigurableEnvironment environment) {
		this.environment = environment;
	}

	@Override
	public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {
		boolean vertexAi = isVertexAi();
		MockGeminiServer server = MockGeminiServer.start(this.environment,
				Binder.get(this.environment).bind(PREFIX + "project-id", String.class).orElse(""));
		DefaultListableBeanFactory beanFactory = (DefaultListableBeanFactory) registry;
		beanFactory.registerSingleton(BEAN_NAME, server);
		beanFactory.registerDisposableBean(BEAN_NAME, server::close);
		beanFactory.addBeanPostProcessor(new RealGeminiGuard(
				Binder.get(this.environment).bind("gemini-tools.enabled", Boolean.class).orElse(true)));
		Map<String, Object> properties = Map.of("gemini-tools.base-url", server.baseUrl(), PREFIX + "api-key", API_KEY,
				PREFIX + "vertex-ai", vertexAi, PREFIX + "project-id", "", PREFIX + "location", "",
				PREFIX + "credentials-uri", "");
		this.environment.getPropertySources().addFirst(new MapPropertySource(BEAN_NAME, properties));
	}

	// Spring AI also chooses Vertex AI when it has a project and a location but no key.
	private boolean isVertexAi() {
		Binder binder = Binder.get(this.environment);
		Predicate<String> isSet = (name) -> !binder.bind(PREFIX + name, String.class).orElse("").isBlank();
		return binder.bind(PREFIX + "vertex-ai", Boolean.class).orElse(false)
				|| (!isSet.test("api-key") && isSet.test("project-id") && isSet.test("location"));
	}

	// Refuses a Client bean that could reach the real Gemini. Only the starter's client
	// is sure to read the key and the base URL that the registrar has replaced.
	private record RealGeminiGuard(boolean starterEnabled) implements BeanPostProcessor {

		@Override
		public Object postProcessAfterInitialization(Object bean, String beanName) {
			if (bean instanceof Client client && !API_KEY.equals(client.apiKey())) {
				throw new IllegalStateException("The Client bean '" + beanName + "' has credentials of its own and "
						+ "could reach the real Gemini. Under @AutoConfigureMockGemini, build it with the key in "
						+ "spring.ai.google.genai.api-key and the base URL in gemini-tools.base-url.");
			}
			if (!this.starterEnabled && beanName.equals("googleGenAiClient")) {
				throw new IllegalStateException("With gemini-tools.enabled=false, Spring AI's client ignores "
						+ "gemini-tools.base-url and would reach the real Gemini. Under @AutoConfigureMockGemini, "
						+ "enable the starter or declare a Client bean with that base URL.");
			}
			return bean;
		}

	}

}
