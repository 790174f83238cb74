package dev.geminitools.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Starts a {@link MockGeminiServer} as a bean of a Spring test, and resets it before each
 * test. The starter is pointed at it, on the backend that the application is configured
 * for, and a dummy key takes the place of the application's key and credentials.
 *
 * @since 0.1.0
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Documented
@Inherited
public @interface AutoConfigureMockGemini {

	/**
	 * The recording that answers each test from its start, in which <code>{method}</code>
	 * stands for the test method's name. By default there is none.
	 * @return the name of a file in {@code gemini/} among the test resources
	 * @see MockGeminiServer#replay(Recording)
	 */
	String replay() default "";

	/**
	 * The places where a request may differ from the recorded one.
	 * @return JSON paths
	 * @see Recording#withVolatilePaths(String...)
	 */
	String[] volatilePaths() default {};

	/**
	 * The parts of a request's strings that may differ from the recorded ones.
	 * @return regular expressions
	 * @see Recording#withVolatileText(String...)
	 */
	String[] volatileText() default {};

}
