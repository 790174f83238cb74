package dev.geminitools.test;

import org.springframework.test.context.TestContext;
import org.springframework.test.context.TestContextAnnotationUtils;
import org.springframework.test.context.TestExecutionListener;

/**
 * Resets the server of {@link AutoConfigureMockGemini} before each test.
 */
final class MockGeminiTestExecutionListener implements TestExecutionListener {

	@Override
	public void beforeTestMethod(TestContext testContext) {
		if (TestContextAnnotationUtils.hasAnnotation(testContext.getTestClass(), AutoConfigureMockGemini.class)) {
			testContext.getApplicationContext().getBean(MockGeminiRegistrar.BEAN_NAME, MockGeminiServer.class).reset();
		}
	}

}
