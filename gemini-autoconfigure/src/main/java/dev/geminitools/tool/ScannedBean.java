package dev.geminitools.tool;

import java.util.ArrayList;
import java.util.List;

import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.Description;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/**
 * What can be told of a bean without creating it.
 *
 * @param factory the factory that defines it
 * @param name its name
 * @param type its class behind any proxy
 * @param instance the bean, if it is a singleton that exists already
 */
record ScannedBean(ConfigurableListableBeanFactory factory, String name, Class<?> type, @Nullable Object instance) {

	static @Nullable ScannedBean of(ConfigurableListableBeanFactory factory, String name) {
		if (ScopedProxyUtils.isScopedTarget(name)
				|| (factory.containsBeanDefinition(name) && factory.getBeanDefinition(name).isAbstract())) {
			return null;
		}
		Object instance = factory.containsSingleton(name) ? factory.getSingleton(name) : null;
		if (instance instanceof FactoryBean<?>) {
			instance = null;
		}
		Class<?> type = (instance != null) ? AopProxyUtils.ultimateTargetClass(instance)
				: factory.getType(definitionName(factory, name), false);
		return (type != null) ? new ScannedBean(factory, name, ClassUtils.getUserClass(type), instance) : null;
	}

	// A scoped proxy has the bean's name, and its target has the bean's definition.
	private static String definitionName(ConfigurableListableBeanFactory factory, String name) {
		String target = ScopedProxyUtils.getTargetBeanName(name);
		return factory.containsBeanDefinition(target) ? target : name;
	}

	Object get() {
		return this.factory.getBean(this.name);
	}

	boolean isSingleton() {
		BeanDefinition definition = definition();
		return definition == null || definition.isSingleton();
	}

	boolean isAutowireCandidate() {
		return !this.factory.containsBeanDefinition(this.name)
				|| !(this.factory.getMergedBeanDefinition(this.name) instanceof AbstractBeanDefinition definition)
				|| (definition.isAutowireCandidate() && definition.isDefaultCandidate());
	}

	@Nullable String description() {
		Description description = this.factory.findAnnotationOnBean(definitionName(this.factory, this.name),
				Description.class, false);
		return (description != null) ? description.value() : null;
	}

	// The class of a lambda or a list has no generics, but its bean definition may.
	ResolvableType as(Class<?> supertype) {
		BeanDefinition definition = definition();
		List<ResolvableType> views = new ArrayList<>();
		if (definition instanceof RootBeanDefinition root && root.getResolvedFactoryMethod() != null) {
			views.add(ResolvableType.forMethodReturnType(root.getResolvedFactoryMethod()));
		}
		if (definition != null) {
			views.add(definition.getResolvableType());
		}
		views.add(ResolvableType.forClass(this.type));
		return views.stream()
			.map((view) -> view.as(supertype))
			.filter(ResolvableType::hasResolvableGenerics)
			.findFirst()
			.orElse(ResolvableType.NONE);
	}

	private @Nullable BeanDefinition definition() {
		String name = definitionName(this.factory, this.name);
		return this.factory.containsBeanDefinition(name) ? this.factory.getMergedBeanDefinition(name) : null;
	}

}
