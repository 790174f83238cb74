package dev.geminitools.internal.binding;

import java.lang.ref.WeakReference;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;

import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/**
 * The {@link JavaTypes} of code outside an application context. There is one for each
 * class loader, which only that loader's classes keep alive.
 */
final class StandaloneTypes {

	private static final Map<ClassLoader, WeakReference<JavaTypes>> BY_LOADER = new WeakHashMap<>();

	private static final ClassValue<JavaTypes> BY_CLASS = new ClassValue<>() {

		@Override
		protected JavaTypes computeValue(Class<?> type) {
			synchronized (BY_LOADER) {
				WeakReference<JavaTypes> known = BY_LOADER.get(type.getClassLoader());
				JavaTypes types = Objects.requireNonNullElseGet((known != null) ? known.get() : null,
						() -> new JavaTypes(null));
				BY_LOADER.put(type.getClassLoader(), new WeakReference<>(types));
				return types;
			}
		}

	};

	private StandaloneTypes() {
	}

	static JavaTypes of(Type type) {
		return BY_CLASS.get(shortestLived(ResolvableType.forType(type), StandaloneTypes.class, new HashSet<>()));
	}

	// Finds the class whose loader is unloaded first. For List<Invoice> that is Invoice,
	// since an entry under List's loader would keep the application's classes for ever.
	private static Class<?> shortestLived(ResolvableType type, Class<?> found, Set<Type> seen) {
		Class<?> result = ClassUtils.isCacheSafe(type.toClass(), found.getClassLoader()) ? found : type.toClass();
		if (seen.add(type.getType())) {
			for (ResolvableType part : type.isArray() ? List.of(type.getComponentType())
					: List.of(type.getGenerics())) {
				result = shortestLived(part, result, seen);
			}
		}
		return result;
	}

}
