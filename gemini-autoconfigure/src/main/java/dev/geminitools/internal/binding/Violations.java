package dev.geminitools.internal.binding;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.util.NameTransformer;

import dev.geminitools.internal.binding.Constraints.Broken;
import dev.geminitools.internal.binding.JacksonView.Bean;

/**
 * Walks a bound value beside its JSON, to find what is wrong with it. It visits every
 * nested value, with or without {@code @Valid}, because the schema shows their
 * constraints too.
 */
final class Violations {

	private final JsonNode input;

	private final JsonBinder binder;

	private final Constraints constraints;

	private final ViolationLines lines;

	private final Rebinder rebinder;

	private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());

	Violations(JsonNode input, JavaTypes types, ViolationLines lines) {
		this.lines = lines;
		this.rebinder = new Rebinder(types);
		this.input = input;
		this.binder = types.binder();
		this.constraints = types.constraints();
	}

	// For a value that is bound as a whole.
	static List<String> of(JsonNode input, JavaTypes types, Supplier<@Nullable Object> binding) {
		ViolationLines lines = new ViolationLines();
		try {
			new Violations(input, types, lines).visit(binding.get(), input, "", true);
		}
		catch (BindingException ex) {
			lines.add(ex);
		}
		return lines.toList();
	}

	void visit(@Nullable Object value, JsonNode json, String pointer, boolean needed) {
		visit(value, json, pointer, needed, HiddenProperties.NONE);
	}

	private void visit(@Nullable Object value, JsonNode json, String pointer, boolean needed, HiddenProperties hidden) {
		if (value == null) {
			// Jackson reads a blank date, number or id as none.
			if (needed && isBlank(json)) {
				this.lines.add(pointer, "must not be empty");
			}
		}
		else if (value instanceof Double number && number.isInfinite() && json.isNumber()) {
			this.lines.add(pointer, "is too large");
		}
		else if (value instanceof Optional<?> optional) {
			visit(optional.orElse(null), json, pointer, false, hidden);
		}
		else if (value instanceof AtomicReference<?> reference) {
			visit(reference.get(), json, pointer, false, hidden);
		}
		else if (!(value instanceof JsonNode || value instanceof Enum)
				&& !ClassUtils.isSimpleValueType(value.getClass()) && this.visited.add(value)) {
			visitContent(value, json, pointer, hidden);
			if (!value.getClass().isArray() && !value.getClass().getName().startsWith("java.")) {
				visitBean(value, json, pointer, NameTransformer.NOP, hidden);
			}
		}
	}

	private void visitContent(Object value, JsonNode json, String pointer, HiddenProperties hidden) {
		if (value instanceof Map<?, ?> map) {
			map.entrySet().forEach((entry) -> visitContent(entry, json, pointer, hidden));
		}
		else if (value instanceof Map.Entry<?, ?> entry) {
			String key = this.binder.writtenKey(entry.getKey());
			visit(entry.getKey(), MissingNode.getInstance(), pointer + "/" + key, false);
			visitElement(entry.getValue(), json.path(key), json, pointer + "/" + key, hidden);
		}
		Collection<?> elements = (value instanceof Object[] array) ? Arrays.asList(array)
				: (value instanceof Collection<?> collection) ? collection : List.of();
		int index = 0;
		for (Object element : elements) {
			visitElement(element, json.path(index), json, pointer + "/" + index++, hidden);
		}
	}

	private void visitElement(@Nullable Object value, JsonNode json, JsonNode container, String pointer,
			HiddenProperties hidden) {
		visit(value, (value != null) ? json : sourceOfNull(json, container.values()), pointer, true, hidden);
	}

	// Finds the JSON that was bound to null. A set or a wrapper can move a value from its
	// place in the JSON.
	private static JsonNode sourceOfNull(JsonNode inPlace, Collection<JsonNode> candidates) {
		return candidates.stream().anyMatch(JsonNode::isNull) ? inPlace
				: candidates.stream().filter(Violations::isBlank).findFirst().orElse(inPlace);
	}

	private static boolean isBlank(JsonNode json) {
		return json.isString() && json.asString().isBlank();
	}

	private void visitBean(Object bean, JsonNode json, String pointer, NameTransformer names, HiddenProperties hidden) {
		Bean view = this.binder.view().ofValue(bean.getClass());
		Map<Executable, Call> calls = new LinkedHashMap<>();
		for (BoundProperty property : view.properties()) {
			String name = names.transform(property.name());
			JsonNode member = json.path(name);
			String place = pointer + "/" + name;
			boolean kept = property.keepsItsValue();
			Object value = kept ? property.read(bean) : this.rebinder.bind(member, property.type(), place);
			boolean needed = value == null && kept && property.isRequired() && !property.isNullable()
					&& !property.type().hasRawClass(String.class);
			NameTransformer unwrapped = property.unwrappedNames(names);
			HiddenProperties within = HiddenProperties.by(property.mutator());
			if (unwrapped != null && value != null && member.isMissingNode() && this.visited.add(value)) {
				visitBean(value, json, pointer, unwrapped, within);
			}
			visit(value, needed ? sourceOfNull(member, this.input.findValues(name)) : member, place, needed, within);
			if (!kept) {
				visit(property.read(bean), member, place, false);
			}
			// Kotlin, @JsonCreator and setters have their constraints on parameters.
			int index = property.parameterIndex(!member.isMissingNode());
			if (index >= 0 && !property.isHidden() && !hidden.has(property.name()) && (kept || value != null)
					&& property.mutator().getMember() instanceof Executable mutator) {
				Call call = calls.computeIfAbsent(mutator,
						(key) -> new Call(new Object[mutator.getParameterCount()], new HashMap<>()));
				call.values()[index] = value;
				call.pointers().put(index, place);
			}
		}
		visit(this.rebinder.bind(json, view.delegate(), pointer), json, pointer, false);
		if (view.others() != null) {
			json.forEachEntry((name, member) -> {
				if (view.properties().stream().noneMatch((property) -> property.name().equals(name))) {
					String place = pointer + "/" + name;
					visit(this.rebinder.bind(member, view.others(), place), member, place, false);
				}
			});
		}
		List<Broken> broken = this.constraints.ofBean(bean);

		broken.stream()
			.filter((constraint) -> isBeyondTheModel(constraint, bean.getClass(), view, hidden))
			.forEach(this.lines::ignore);
		this.lines.add(broken, pointer, (name) -> {
			BoundProperty property = view.named(name);
			return pointer + "/" + ((property != null) ? names.transform(property.name()) : name);
		});
		calls.forEach((mutator, call) -> this.lines.add(this.constraints.ofParameters(mutator, call.values()), pointer,
				call.pointers()::get));
	}

	// Whether the fault is in a field that the application fills, such as an id. No
	// correction could mend that.
	private static boolean isBeyondTheModel(Broken constraint, Class<?> type, Bean view, HiddenProperties hidden) {
		if (!(constraint.member() instanceof String name) || view.guessed() || view.delegate() != null) {
			return false;
		}
		BoundProperty property = view.named(name);
		if (property != null) {
			// Jackson does not bind a subtype's id to its property unless @JsonTypeInfo
			// is visible.
			JsonTypeInfo id = AnnotationUtils.findAnnotation(type, JsonTypeInfo.class);
			return property.isHidden() || hidden.has(property.name())
					|| (id != null && !id.visible() && id.property().equals(property.name()));
		}
		// Any other field that holds something may have been made from the model's value.
		Field field = ReflectionUtils.findField(type, name);
		return field != null && !view.properties().isEmpty() && (constraint.isNull() || isReadOnly(field));
	}

	private static boolean isReadOnly(Field field) {
		JsonProperty property = field.getAnnotation(JsonProperty.class);
		return property != null && property.access() == JsonProperty.Access.READ_ONLY;
	}

	@SuppressWarnings("ArrayRecordComponent")
	private record Call(@Nullable Object[] values, Map<Object, String> pointers) {
	}

}
