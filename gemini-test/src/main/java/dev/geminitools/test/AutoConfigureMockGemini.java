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

}
