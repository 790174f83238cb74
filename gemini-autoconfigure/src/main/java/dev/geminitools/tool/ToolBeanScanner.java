package dev.geminitools.tool;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.StaticToolCallbackProvider;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.method.MethodToolCallbackProvider;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

import dev.geminitools.internal.binding.JavaTypes;
import dev.geminitools.internal.callback.JavaTools;

/**
 * Finds the beans that have tools, and creates none of them.
 */
final class ToolBeanScanner {

	private static final Set<String> MCP_PROVIDERS = Set.of("org.springframework.ai.mcp.SyncMcpToolCallbackProvider",
			"org.springframework.ai.mcp.AsyncMcpToolCallbackProvider",
			"org.springframework.ai.mcp.modern.client.SyncModernMcpToolCallbackProvider",
			"org.springframework.ai.mcp.modern.client.AsyncModernMcpToolCallbackProvider");

	private final ConfigurableListableBeanFactory beanFactory;

	ToolBeanScanner(ConfigurableListableBeanFactory beanFactory) {
		this.beanFactory = beanFactory;
	}

	// Methods come before providers, so that a method found both ways keeps our callback.
	List<ToolSource> scan() {
		JavaTools javaTools = this.beanFactory.getBeanProvider(JavaTools.class)
			.getIfUnique(() -> new JavaTools(new JavaTypes(this.beanFactory), () -> true));
		List<ToolSource> declared = new ArrayList<>();
		List<ToolSource> provided = new ArrayList<>();
		for (ScannedBean bean : beans()) {
			List<ToolCandidate> tools = new ArrayList<>(MethodTools.of(bean, javaTools));
			if (holdsCallbacks(bean)) {
				provided.add(new ToolSource(bean.name(), () -> candidates(bean), isFixed(bean),
						bean.isAutowireCandidate() && !isMcpProvider(bean.type())));
			}
			else {
				tools.addAll(FunctionTools.of(bean, javaTools));
			}
			if (!tools.isEmpty()) {
				declared.add(new ToolSource(bean.name(), () -> tools, true, false));
			}
		}
		return Stream.concat(declared.stream(), provided.stream()).toList();
	}

	List<ScannedBean> beans() {
		List<ScannedBean> beans = new ArrayList<>();
		Set<String> seen = new HashSet<>();
		BeanFactory current = this.beanFactory;
		while (current instanceof ConfigurableListableBeanFactory factory) {
			factory.getBeanNamesIterator().forEachRemaining((name) -> {
				ScannedBean bean = seen.add(name) ? ScannedBean.of(factory, name) : null;
				if (bean != null) {
					beans.add(bean);
				}
			});
			current = factory.getParentBeanFactory();
		}
		return beans;
	}

	private static boolean holdsCallbacks(ScannedBean bean) {
		Class<?> type = List.class.isAssignableFrom(bean.type()) ? bean.as(List.class).getGeneric().toClass()
				: bean.type();
		return ToolCallback.class.isAssignableFrom(type) || ToolCallbackProvider.class.isAssignableFrom(type);
	}

	// A MethodToolCallbackProvider would generate all its schemas again on every request.
	private static boolean isFixed(ScannedBean bean) {
		return bean.isSingleton() && (ToolCallback.class.isAssignableFrom(bean.type())
				|| bean.type() == MethodToolCallbackProvider.class || bean.type() == StaticToolCallbackProvider.class);
	}

	private static boolean isMcpProvider(@Nullable Class<?> type) {
		return type != null && (MCP_PROVIDERS.contains(type.getName()) || isMcpProvider(type.getSuperclass()));
	}

	private static List<ToolCandidate> candidates(ScannedBean bean) {
		return callbacks(bean.get()).map((callback) -> ToolCandidate.of(bean.name(), callback)).toList();
	}

	private static Stream<ToolCallback> callbacks(Object holder) {
		if (holder instanceof List<?> list) {
			return list.stream().flatMap(ToolBeanScanner::callbacks);
		}
		if (holder instanceof ToolCallbackProvider provider) {
			return Arrays.stream(provider.getToolCallbacks());
		}
		// A @Bean method may have returned null.
		return (holder instanceof ToolCallback callback) ? Stream.of(callback) : Stream.empty();
	}

}
