package dev.geminitools.internal.binding;

import org.springframework.core.KotlinDetector;
import org.springframework.util.ClassUtils;

/**
 * Which optional libraries the application has.
 */
final class Libraries {

	private static final ClassLoader LOADER = Libraries.class.getClassLoader();

	// A provider is required, because many libraries bring the Bean Validation API, which
	// validates nothing by itself.
	static final boolean VALIDATOR = ClassUtils.isPresent("jakarta.validation.Validator", LOADER)
			&& LOADER.getResource("META-INF/services/jakarta.validation.spi.ValidationProvider") != null;

	static final boolean JACKSON_KOTLIN = ClassUtils.isPresent("tools.jackson.module.kotlin.KotlinModule", LOADER);

	static final boolean COROUTINES = KotlinDetector.isKotlinReflectPresent()
			&& ClassUtils.isPresent("kotlinx.coroutines.reactor.MonoKt", LOADER);

	private Libraries() {
	}

	static boolean isKotlin(Class<?> type) {
		return KotlinDetector.isKotlinReflectPresent() && KotlinDetector.isKotlinType(type);
	}

}
