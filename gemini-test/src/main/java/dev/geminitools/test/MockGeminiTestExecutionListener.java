package dev.geminitools.test;

import org.springframework.test.context.TestContext;
import org.springframework.test.context.TestContextAnnotationUtils;
import org.springframework.test.context.TestExecutionListener;
import org.springframework.util.Assert;

/**
 * Resets the server of {@link AutoConfigureMockGemini} before each test, and starts and
 * finishes its replay.
 */
final class MockGeminiTestExecutionListener implements TestExecutionListener {

	private static final String SERVER = MockGeminiServer.class.getName();

	@Override
	public void beforeTestMethod(TestContext testContext) {
		AutoConfigureMockGemini annotation = TestContextAnnotationUtils.findMergedAnnotation(testContext.getTestClass(),
				AutoConfigureMockGemini.class);
		if (annotation == null) {
			return;
		}
		MockGeminiServer server = testContext.getApplicationContext()
			.getBean(MockGeminiRegistrar.BEAN_NAME, MockGeminiServer.class);
		server.reset();
		testContext.setAttribute(SERVER, server);
		if (annotation.replay().isEmpty()) {
			Assert.state(annotation.volatilePaths().length + annotation.volatileText().length == 0,
					"Volatile values on @AutoConfigureMockGemini need a recording in 'replay'");
			return;
		}
		server.replay(Recording.named(annotation.replay().replace("{method}", testContext.getTestMethod().getName()))
			.withVolatilePaths(annotation.volatilePaths())
			.withVolatileText(annotation.volatileText()));
	}

	@Override
	public void afterTestMethod(TestContext testContext) {
		if (testContext.removeAttribute(SERVER) instanceof MockGeminiServer server
				&& testContext.getTestException() == null) {
			server.finishReplay();
		}
	}

}
