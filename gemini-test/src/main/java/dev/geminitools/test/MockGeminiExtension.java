package dev.geminitools.test;

import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives a JUnit test a {@link MockGeminiServer} as a parameter, and closes it afterwards.
 * Each test has a server of its own, unless a constructor or a {@code @BeforeAll} method
 * asks for one: that server is shared by the class, and reset before each test. After a
 * test that passed, it {@link MockGeminiServer#finishReplay() finishes a replay}.
 *
 * @since 0.1.0
 */
public final class MockGeminiExtension implements ParameterResolver, BeforeEachCallback, AfterEachCallback {

	private static final Namespace NAMESPACE = Namespace.create(MockGeminiExtension.class);

	@Override
	public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
		return parameter.getParameter().getType() == MockGeminiServer.class;
	}

	@Override
	public MockGeminiServer resolveParameter(ParameterContext parameter, ExtensionContext context) {
		return context.getStore(NAMESPACE)
			.computeIfAbsent(MockGeminiServer.class, (key) -> MockGeminiServer.start(), MockGeminiServer.class);
	}

	@Override
	public void beforeEach(ExtensionContext context) {
		MockGeminiServer shared = context.getStore(NAMESPACE).get(MockGeminiServer.class, MockGeminiServer.class);
		if (shared != null) {
			shared.reset();
		}
	}

	@Override
	public void afterEach(ExtensionContext context) {
		MockGeminiServer server = context.getStore(NAMESPACE).get(MockGeminiServer.class, MockGeminiServer.class);
		if (server != null && context.getExecutionException().isEmpty()) {
			server.finishReplay();
		}
	}

}
