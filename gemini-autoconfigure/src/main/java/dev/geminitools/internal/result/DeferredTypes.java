package dev.geminitools.internal.result;

import java.lang.reflect.Type;
import java.util.List;
import java.util.concurrent.Future;

import org.springframework.core.ReactiveAdapter;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.core.ResolvableType;

/**
 * The type that a result converter is told of, once a tool's value has been awaited.
 */
public final class DeferredTypes {

	private DeferredTypes() {
	}

	public static Type valueType(ResolvableType returned) {
		ReactiveAdapter adapter = ReactiveAdapterRegistry.getSharedInstance().getAdapter(returned.toClass());
		if (adapter == null && !Future.class.isAssignableFrom(returned.toClass())) {
			return returned.getType();
		}
		ResolvableType value = returned.as((adapter != null) ? adapter.getReactiveType() : Future.class).getGeneric();
		if (value.toClass() == Void.class || (adapter != null && adapter.isNoValue())) {
			return void.class;
		}
		ResolvableType known = (value.resolve() != null) ? value : ResolvableType.forClass(Object.class);
		return (adapter != null && adapter.isMultiValue())
				? ResolvableType.forClassWithGenerics(List.class, known).getType() : resolved(known);
	}

	private static Type resolved(ResolvableType type) {
		return type.hasGenerics() ? ResolvableType.forClassWithGenerics(type.toClass(), type.getGenerics()).getType()
				: type.toClass();
	}

}
