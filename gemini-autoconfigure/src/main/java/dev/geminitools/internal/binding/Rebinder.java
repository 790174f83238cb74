package dev.geminitools.internal.binding;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;

/**
 * Binds a part of a value again, to get what a creator or a setter was given when the
 * bean keeps something else. The constraints on their parameters apply to what was given.
 */
final class Rebinder {

	private final JavaTypes types;

	// Without this cache, each level of a recursive type would double the work.
	private final Map<Object, @Nullable Object> bound = new HashMap<>();

	Rebinder(JavaTypes types) {
		this.types = types;
	}

	@Nullable Object bind(JsonNode json, @Nullable JavaType type, String pointer) {
		if (type == null || json.isMissingNode() || this.types.constraints() == Constraints.NONE) {
			return null;
		}
		try {
			return this.bound.computeIfAbsent(List.of(pointer, type),
					(key) -> this.types.binder().bind(json, type, pointer, BindingMode.SPRING_AI));
		}
		catch (BindingException | CheckFailedException ex) {
			// The whole value did bind, so custom code or another creator has read this
			// part.
			return null;
		}
	}

}
