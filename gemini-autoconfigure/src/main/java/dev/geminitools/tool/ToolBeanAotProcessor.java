package dev.geminitools.tool;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import org.springframework.aot.hint.BindingReflectionHintsRegistrar;
import org.springframework.aot.hint.ExecutableMode;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.ReflectionHints;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotContribution;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

import dev.geminitools.internal.binding.JavaValues;

/**
 * Registers the reflection that tool beans need in a native image. Spring AI's own hints
 * cover a bean's {@code @Tool} methods, but not the types that they take and return.
 */
class ToolBeanAotProcessor implements BeanFactoryInitializationAotProcessor {

	private final BindingReflectionHintsRegistrar bindings = new BindingReflectionHintsRegistrar();

	@Override
	public BeanFactoryInitializationAotContribution processAheadOfTime(ConfigurableListableBeanFactory beanFactory) {
		List<ScannedBean> beans = new ToolBeanScanner(beanFactory).beans();
		return (generation, code) -> {
			ReflectionHints hints = generation.getRuntimeHints().reflection();
			Set<Type> seen = new HashSet<>();
			for (ScannedBean bean : beans) {
				registerMethods(hints, bean, seen);
				Class<?> kind = FunctionTools.kindOf(bean.type());
				if (kind != null && bean.description() != null) {
					Arrays.stream(bean.as(kind).getGenerics()).forEach((type) -> registerValue(hints, type, seen));
				}
			}
		};
	}

	private void registerMethods(ReflectionHints hints, ScannedBean bean, Set<Type> seen) {
		for (Method method : MethodTools.toolMethods(bean.type())) {
			hints.registerMethod(method, ExecutableMode.INVOKE);
			hints.registerMethod(ClassUtils.getInterfaceMethodIfPossible(method, bean.type()), ExecutableMode.INVOKE);
			hints.registerType(MethodTools.annotation(method).resultConverter(),
					MemberCategory.INVOKE_DECLARED_CONSTRUCTORS);
			registerValue(hints, ResolvableType.forMethodReturnType(method, bean.type()), seen);
			for (int i = 0; i < method.getParameterCount(); i++) {
				registerValue(hints, ResolvableType.forMethodParameter(method, i, bean.type()), seen);
			}
		}
	}

	// Spring's registrar follows getters only, and no subtypes.
	private void registerValue(ReflectionHints hints, ResolvableType type, Set<Type> seen) {
		if (!seen.add(JavaValues.typeOf(type))) {
			return;
		}
		Arrays.stream(type.getGenerics()).forEach((argument) -> registerValue(hints, argument, seen));
		Class<?> raw = type.toClass();
		if (type.isArray()) {
			registerValue(hints, type.getComponentType(), seen);
		}
		else if (!raw.isPrimitive() && !raw.getName().startsWith("java.")) {
			this.bindings.registerReflectionHints(hints, raw);
			ReflectionUtils.doWithFields(raw, (field) -> registerValue(hints, ResolvableType.forField(field), seen),
					(field) -> !Modifier.isStatic(field.getModifiers()));
			for (Class<?> subtype : raw.isSealed() ? raw.getPermittedSubclasses() : new Class<?>[0]) {
				registerValue(hints, ResolvableType.forClass(subtype), seen);
			}
			JsonSubTypes listed = raw.getAnnotation(JsonSubTypes.class);
			for (JsonSubTypes.Type subtype : (listed != null) ? listed.value() : new JsonSubTypes.Type[0]) {
				registerValue(hints, ResolvableType.forClass(subtype.value()), seen);
			}
		}
	}

}
