package dev.geminitools.internal.binding;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import org.jspecify.annotations.Nullable;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.util.NameTransformer;

import dev.geminitools.internal.binding.Constraints.Broken;
import dev.geminitools.internal.binding.JacksonView.Bean;

/**
 * Finds what is wrong with bound values, in lines for the model. It visits every nested
 * value, with or without {@code @Valid}, because the schema shows their constraints too.
 */
final class Violations {

	private static final int MAX_LINES = 10;

	private final JsonNode input;

	private final JsonBinder binder;

	private final Constraints constraints;

	private final Set<String> lines = new LinkedHashSet<>();

	private final Set<Object> reported = new HashSet<>();

	private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());

	private final Map<Object, @Nullable Object> boundAgain = new HashMap<>();

	Violations(JsonNode input, JavaTypes types) {
		this.input = input;
		this.binder = types.binder();
		this.constraints = types.constraints();
	}

	// For a value that is bound as a whole.
	static List<String> of(JsonNode input, JavaTypes types, Supplier<@Nullable Object> binding) {
		Violations violations = new Violations(input, types);
		try {
			violations.visit(binding.get(), input, "", true);
		}
		catch (BindingException ex) {
			violations.add(ex);
		}
		return violations.lines();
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
		visit(value, json, pointer, needed, HiddenProperties.NONE);
	}

	private void visit(@Nullable Object value, JsonNode json, String pointer, boolean needed, HiddenProperties hidden) {
		if (value == null) {
			// Jackson reads a blank date, number or id as none.
			if (needed && isBlank(json)) {
				this.lines.add(line(pointer, "must not be empty"));
			}
		}
		else if (value instanceof Double number && number.isInfinite() && json.isNumber()) {
			this.lines.add(line(pointer, "is too large"));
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

	// A set or a wrapper moves a value from its place in the JSON.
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
			boolean needed = kept && property.isRequired() && !property.isNullable()
					&& !property.type().hasRawClass(String.class);
			Object value = kept ? property.read(bean) : bindAgain(member, property.type(), place);
			NameTransformer unwrapped = property.unwrappedNames(names);
			HiddenProperties within = HiddenProperties.by(property.mutator());
			if (unwrapped != null && value != null && member.isMissingNode() && this.visited.add(value)) {
				visitBean(value, json, pointer, unwrapped, within);
			}
			visit(value, (value == null && needed) ? sourceOfNull(member, this.input.findValues(name)) : member, place,
					needed, within);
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
		visit(bindAgain(json, view.delegate(), pointer), json, pointer, false);
		if (view.others() != null) {
			json.forEachEntry((name, member) -> {
				if (view.properties().stream().noneMatch((property) -> property.name().equals(name))) {
					String place = pointer + "/" + name;
					visit(bindAgain(member, view.others(), place), member, place, false);
				}
			});
		}
		List<Broken> broken = this.constraints.ofBean(bean);
		// Counted as told, so that a cascade from above passes over them too.
		broken.stream()
			.filter((constraint) -> isBeyondTheModel(constraint, bean.getClass(), view, hidden))
			.forEach((constraint) -> this.reported.add(constraint.identity()));
		add(broken, pointer, (name) -> {
			BoundProperty property = view.named(name);
			return pointer + "/" + ((property != null) ? names.transform(property.name()) : name);
		});
		calls.forEach((mutator, call) -> add(this.constraints.ofParameters(mutator, call.values()), pointer,
				call.pointers()::get));
	}

	// No correction could mend a field that is the application's to fill, such as an id.
	private static boolean isBeyondTheModel(Broken constraint, Class<?> type, Bean view, HiddenProperties hidden) {
		if (!(constraint.member() instanceof String name) || view.guessed() || view.delegate() != null) {
			return false;
		}
		BoundProperty property = view.named(name);
		if (property != null) {
			// Jackson keeps a subtype's id to itself, unless it is made visible.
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

	// What the bean was given and does not keep as it was. Remembered, or each level of a
	// recursive type would double the work.
	private @Nullable Object bindAgain(JsonNode json, @Nullable JavaType type, String pointer) {
		if (type == null || json.isMissingNode() || this.constraints == Constraints.NONE) {
			return null;
		}
		try {
			return this.boundAgain.computeIfAbsent(List.of(pointer, type),
					(key) -> this.binder.bind(json, type, pointer, Conventions.SPRING_AI));
		}
		catch (BindingException ex) {
			// The whole did bind, so custom code or another creator read this part.
			return null;
		}
	}

	@SuppressWarnings("ArrayRecordComponent")
	private record Call(@Nullable Object[] values, Map<Object, String> pointers) {
	}

}
