package dev.geminitools.types;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

import org.awaitility.Awaitility;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.BeanUtils;
import org.springframework.core.OverridingClassLoader;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.core.ResolvableType;

import dev.geminitools.output.GeminiOutputConverters;
import dev.geminitools.support.AbstractGeminiTests;
import dev.geminitools.support.Applications;
import dev.geminitools.support.Delivery;
import dev.geminitools.test.Reply;
import dev.geminitools.tool.GeminiToolCallbacks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/**
 * A restart with DevTools loads the application's classes anew, and must be rid of the
 * old ones.
 */
class ClassLoaderTests extends AbstractGeminiTests {

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void loaderOfAnswersAndToolsIsCollected(boolean inContext) throws Exception {
		WeakReference<ClassLoader> loader = useOwnLoader(inContext);
		Awaitility.await().atMost(Delivery.PATIENCE).until(() -> {
			clearSoftReferences();
			return loader.get() == null;
		});
	}

	// Spring's own caches hold classes softly. The JVM clears those before it refuses
	// memory.
	private static void clearSoftReferences() {
		List<long[]> held = new ArrayList<>();
		assertThatExceptionOfType(OutOfMemoryError.class).isThrownBy(() -> {
			while (held.size() < Integer.MAX_VALUE) {
				held.add(new long[Integer.MAX_VALUE - 8]);
			}
		});
	}

	private WeakReference<ClassLoader> useOwnLoader(boolean inContext) throws Exception {
		ClassLoader loader = new OverridingClassLoader(getClass().getClassLoader()) {
			@Override
			protected boolean isEligibleForOverriding(String name) {
				return name.startsWith(Reloaded.class.getName());
			}
		};
		Class<?> type = loader.loadClass(Reloaded.class.getName());
		assertThat(type.getClassLoader()).isSameAs(loader);
		Object tools = BeanUtils.instantiateClass(type);
		ParameterizedTypeReference<List<Object>> list = ParameterizedTypeReference
			.forType(ResolvableType.forClassWithGenerics(List.class, type).getType());
		this.gemini.enqueue(Reply.call("file", "{\"form\":{\"stars\":1},\"copies\":1}"), Reply.text("[{\"stars\":1}]"));
		if (inContext) {
			Applications.against(this.gemini)
				.run((context) -> assertThat(Asking.INJECTED.request(context).tools(tools).call().entity(list))
					.hasSize(1));
		}
		else {
			assertThat(ask().tools(List.of(GeminiToolCallbacks.from(tools)))
				.call()
				.entity(GeminiOutputConverters.of(list))).hasSize(1);
		}
		return new WeakReference<>(loader);
	}

}
