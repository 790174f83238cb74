package dev.geminitools.internal.binding;

import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.JsonNode;

import dev.geminitools.internal.binding.Constraints.Broken;

/**
 * Finds what is wrong with bound values, in lines for the model. It visits every nested
 * value, with or without {@code @Valid}, because the schema shows their constraints too.
 */
final class Violations {

	private static final int MAX_LINES = 10;

	private final Constraints constraints;

	private final Set<String> lines = new LinkedHashSet<>();

	private final Set<Object> reported = new HashSet<>();

	private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());

	private boolean lacksPrimitive;

	Violations(Constraints constraints) {
		this.constraints = constraints;
	}

	static String line(String pointer, String reason) {
		return (pointer.isEmpty() ? "top level" : pointer) + ": " + reason;
	}

	List<String> lines() {
		List<String> lines = new ArrayList<>(this.lines.stream().limit(MAX_LINES).toList());
		if (this.lines.size() > MAX_LINES) {
			lines.add("and " + (this.lines.size() - MAX_LINES) + " more");
		}
		return lines;
	}

	// Whether a required primitive became zero for want of a value. A schema finds that
	// first, where there is a check.
	boolean lacksPrimitive() {
		return this.lacksPrimitive;
	}

	void add(BindingException failure) {
		this.lines.add(failure.violation());
	}

	// The function gives the pointer of a property or a parameter, or null to pass it.
	void add(List<Broken> broken, String pointer, Function<Object, @Nullable String> members) {
		for (Broken constraint : broken) {
			String place = (constraint.member() != null) ? members.apply(constraint.member()) : pointer;
			if (place != null && this.reported.add(constraint.identity())) {
				this.lines.add(line(place + constraint.rest(), constraint.message()));
			}
		}
	}

	void visit(@Nullable Object value, JsonNode json, String pointer, boolean needed) {
		if (value == null) {
			// Jackson reads a blank date, number or id as none.
			if (needed && json.isString() && json.asString().isBlank()) {
				this.lines.add(line(pointer, "must not be empty"));
			}
		}
		else if (value instanceof Double number && number.isInfinite() && json.isNumber()) {
			this.lines.add(line(pointer, "is too large"));
		}
		else if (value instanceof Optional<?> optional) {
			visit(optional.orElse(null), json, pointer, false);
		}
		else if (!(value instanceof JsonNode || value instanceof Enum)
				&& !ClassUtils.isSimpleValueType(value.getClass()) && this.visited.add(value)) {
			visitContent(value, json, pointer);
			if (!value.getClass().isArray() && !value.getClass().getName().startsWith("java.")) {
				visitBean(value, json, pointer);
			}
		}
	}

	private void visitContent(Object value, JsonNode json, String pointer) {
		if (value instanceof Map<?, ?> map) {
			map.forEach((key, entry) -> visit(entry, json.path(String.valueOf(key)), pointer + "/" + key, true));
			return;
		}
		Collection<?> elements = (value instanceof Object[] array) ? Arrays.asList(array)
				: (value instanceof Collection<?> collection) ? collection : List.of();
		int index = 0;
		for (Object element : elements) {
			visit(element, json.path(index), pointer + "/" + index, true);
			index++;
		}
	}

	private void visitBean(Object bean, JsonNode json, String pointer) {
		List<BoundProperty> properties = JacksonView.readable(bean.getClass());
		for (BoundProperty property : properties) {
			JsonNode member = json.path(property.name());
			boolean needed = property.isRequired() && !property.isNullable();
			this.lacksPrimitive |= needed && property.type().isPrimitive() && !json.hasNonNull(property.name());
			visit(property.read(bean), member, pointer + "/" + property.name(),
					needed && property.keepsItsValue() && !property.type().hasRawClass(String.class));
		}
		add(this.constraints.ofBean(bean), pointer,
				(name) -> pointer + "/"
						+ properties.stream()
							.filter((property) -> property.hasJavaName(name))
							.<Object>map(BoundProperty::name)
							.findFirst()
							.orElse(name));
		visitCreator(bean, properties, pointer);
	}

	// Kotlin and @JsonCreator have their constraints on a constructor's parameters.
	private void visitCreator(Object bean, List<BoundProperty> properties, String pointer) {
		if (bean instanceof Record || properties.isEmpty()) {
			return;
		}
		List<BoundProperty> parameters = properties.stream()
			.filter((property) -> property.mutator().getMember() instanceof Constructor && property.keepsItsValue())
			.sorted(Comparator.comparingInt(BoundProperty::creatorIndex))
			.toList();
		if (!parameters.isEmpty() && parameters.get(0).mutator().getMember() instanceof Constructor<?> constructor) {
			@Nullable Object[] values = new Object[constructor.getParameterCount()];
			Map<Object, String> pointers = new HashMap<>();
			for (BoundProperty parameter : parameters) {
				values[parameter.creatorIndex()] = parameter.read(bean);
				pointers.put(parameter.creatorIndex(), pointer + "/" + parameter.name());
			}
			add(this.constraints.ofCreator(constructor, values), pointer, pointers::get);
		}
	}

}
