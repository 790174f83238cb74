package dev.geminitools.autoconfigure;

import java.time.Duration;
import java.util.Set;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.AbstractBindHandler;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.util.ClassUtils;

/**
 * Reads two forms of a {@code gemini-tools} value better than Boot does. An empty one, as
 * from {@code ${TIMEOUT:}}, keeps the default, where Boot says that there is no such
 * setting. A fraction for a whole number is refused, where Boot cuts it off.
 */
final class SettingValues extends AbstractBindHandler {

	private static final ConfigurationPropertyName PREFIX = ConfigurationPropertyName.of("gemini-tools");

	private static final Set<Class<?>> WHOLE_NUMBERS = Set.of(Integer.class, Long.class);

	SettingValues(BindHandler parent) {
		super(parent);
	}

	@Override
	public <T> @Nullable Bindable<T> onStart(ConfigurationPropertyName name, Bindable<T> target, BindContext context) {
		Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(target.getType().toClass());
		boolean single = type.isEnum() || type == Duration.class || ClassUtils.isPrimitiveWrapper(type);
		if (PREFIX.isAncestorOf(name) && single && !name.isLastElementIndexed()) {
			String text = context.getBinder().bind(name, Bindable.of(String.class)).orElse(null);
			if (text != null && text.isBlank()) {
				// NoUnboundElementsBindHandler must see the key as bound, or it reports
				// it as unknown.
				super.onSuccess(name, target, context, text);
				return null;
			}
			if (text != null && WHOLE_NUMBERS.contains(type) && text.matches(".*\\.\\d*[1-9]\\d*")) {
				throw new InvalidSettingException(name + " is not valid: it must be a whole number, not " + text,
						SettingForms.of(name.subName(1).toString()));
			}
		}
		return super.onStart(name, target, context);
	}

}
