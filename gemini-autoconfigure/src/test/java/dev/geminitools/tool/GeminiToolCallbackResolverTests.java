package dev.geminitools.tool;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;

import net.bytebuddy.ByteBuddy;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.annotation.ToolParam;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.method.MethodToolCallbackProvider;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.ObjectFactory;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Description;
import org.springframework.context.annotation.Lazy;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.context.support.SimpleThreadScope;
import org.springframework.util.Assert;

import dev.geminitools.error.ToolSelectionException;
import dev.geminitools.internal.callback.JavaToolCallback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

class GeminiToolCallbackResolverTests {

	private final Changing provider = new Changing();

	@Test
	void selectsEveryKindOfToolOnceInOrderOfName() {
		GeminiToolCallbackResolver resolver = ToolBeans.resolver(Everything.class);
		assertThat(ToolBeans.names(resolver.select("*", "weather"))).containsExactly("callback", "described", "listed",
				"provided", "weather", "weather_alerts");
		assertThat(ToolBeans.names(resolver.select("weather*"))).containsExactly("weather", "weather_alerts");
		assertThat(resolver.all()).hasSize(6);
	}

	@Test
	void resolvesOnlyIncludedToolsAndThoseThatSpringAiWould() {
		GeminiToolCallbackResolver resolver = ToolBeans.resolver(Everything.class, "weather_*");
		assertThat(ToolBeans.names(resolver.all())).filteredOn((name) -> resolver.resolve(name) != null)
			.containsExactly("callback", "listed", "provided", "weather_alerts");
		assertThat(resolver.resolve("*")).isNull();
	}

	@ParameterizedTest
	@CsvSource(delimiter = '|', textBlock = """
			weatherTools   | name its tools instead: weather, weather_alerts
			Weather        | name its tools instead: weather, weather_alerts
			alerts         | use that: weather_alerts
			undescribed    | add @Description
			weatherAlerts  | did you mean weather_alerts?
			calback        | did you mean callback?
			[a, b]         | the only wildcard is *
			forgotten      | annotate it with @Tool
			hotels*        | is a bean (@Component
			""")
	void nameThatMatchesNothingFailsWithTheLikelyCause(String name, String cause) {
		GeminiToolCallbackResolver resolver = ToolBeans.resolver(Everything.class);
		assertThatExceptionOfType(ToolSelectionException.class).isThrownBy(() -> resolver.select("weather", name))
			.withMessageContainingAll("asks for '" + name + "'", cause);
	}

	@Test
	void nameOfTwoToolsFailsOnlyWhenAskedFor() {
		Consumer<GenericApplicationContext> beans = (context) -> {
			context.registerBean("local", Weather.class);
			context.registerBean("remote", ToolCallback.class, () -> callback("weather"));
		};
		assertThat(ToolBeans.resolver(beans, "weather_alerts").included()).hasSize(1);
		assertThatExceptionOfType(ToolSelectionException.class).isThrownBy(() -> ToolBeans.resolver(beans, "weather"))
			.withMessageContainingAll("2 different tools", "Weather.weather of bean 'local' and bean 'remote'");
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void oneMethodOnTwoBeansIsTwoTools(boolean lazy) {
		GeminiToolCallbackResolver resolver = ToolBeans.resolver((context) -> List.of("north", "south")
			.forEach(
					(name) -> context.registerBean(name, Weather.class, (definition) -> definition.setLazyInit(lazy))));
		assertThatExceptionOfType(ToolSelectionException.class).isThrownBy(() -> resolver.select("weather"))
			.withMessageContainingAll("'north'", "'south'");
	}

	@Test
	void methodReachedAsABeanAndThroughAProviderIsOneTool() {
		GeminiToolCallbackResolver resolver = ToolBeans.resolver((context) -> {
			context.registerBean(ToolCallbackProvider.class,
					() -> MethodToolCallbackProvider.builder().toolObjects(context.getBean(Weather.class)).build());
			context.registerBean(Weather.class);
		}, "weather");
		assertThat(resolver.included()).singleElement().isInstanceOf(JavaToolCallback.class);
	}

	@Test
	void callbackThatIsABeanAndInAProviderIsOneTool() {
		ToolCallback callback = callback("twice");
		this.provider.tools = List.of(callback);
		GeminiToolCallbackResolver resolver = ToolBeans.resolver((context) -> {
			context.registerBean(ToolCallback.class, () -> callback);
			context.registerBean(Changing.class, () -> this.provider);
		});
		assertThat(resolver.select("twice")).containsExactly(callback);
	}

	@Test
	void includedToolsFollowAProviderWhoseListChanges() {
		this.provider.tools = List.of(callback("mcp_read"), callback("search"));
		GeminiToolCallbackResolver resolver = withProvider("mcp_*", "search");
		assertThat(ToolBeans.names(resolver.included())).containsExactly("mcp_read", "search");
		this.provider.tools = List.of(callback("mcp_write"));
		assertThat(ToolBeans.names(resolver.included())).containsExactly("mcp_write");
	}

	@Test
	void providerIsNotReadUnlessAToolIsAskedFor() {
		assertThat(withProvider().included()).isEmpty();
		assertThat(this.provider.reads).isZero();
	}

	@Test
	void providerIsNotReadAgainWhenOnlyBeansAreIncluded() {
		GeminiToolCallbackResolver resolver = withProvider("weather");
		assertThat(resolver.included()).hasSize(1).isSameAs(resolver.included());
		assertThat(this.provider.reads).isOne();
	}

	@Test
	void providerThatIsDownFailsOnlySelectionsThatMayNeedIt() {
		this.provider.down = true;
		GeminiToolCallbackResolver resolver = withProvider("weather");
		assertThat(resolver.select("weather")).hasSize(1);
		assertThat(resolver.all()).hasSize(2);
		assertThatExceptionOfType(ToolSelectionException.class).isThrownBy(() -> resolver.select("weather*"))
			.withMessageContainingAll("bean 'remote' cannot be listed", "connection refused");
	}

	@Test
	void lazyAndScopedBeansAreCreatedByACallAndNotBefore() {
		List<String> created = new ArrayList<>();
		GeminiToolCallbackResolver resolver = ToolBeans.resolver((context) -> {
			context.getBeanFactory().registerScope("thread", new SimpleThreadScope());
			context.registerBean(Deferred.class, () -> new Deferred(created));
		}, "*");
		assertThat(ToolBeans.names(resolver.included())).containsExactly("scoped", "weather", "weather_alerts");
		assertThat(resolver.included()).allMatch((tool) -> tool.getToolDefinition().inputSchema().contains("string"));
		assertThat(created).isEmpty();
		assertThat(resolver.select("scoped")[0].call("\"four\"")).isEqualTo("4");
		assertThat(resolver.select("weather")[0].call("{\"city\":\"Oslo\"}")).isEqualTo("\"Rain in Oslo\"");
		assertThat(created).containsExactly("scoped", "lazy");
	}

	@Test
	void providerOfAScopeThatIsNotActiveAtStartupIsReadOnRequest() {
		AtomicBoolean active = new AtomicBoolean();
		this.provider.tools = List.of(callback("mine"));
		GeminiToolCallbackResolver resolver = ToolBeans.resolver((context) -> {
			context.getBeanFactory().registerScope("request", new SimpleThreadScope() {
				@Override
				public Object get(String name, ObjectFactory<?> factory) {
					Assert.state(active.get(), "No request");
					return super.get(name, factory);
				}
			});
			context.registerBean(Changing.class, () -> this.provider, (definition) -> definition.setScope("request"));
		}, "mine");
		active.set(true);
		assertThat(ToolBeans.names(resolver.included())).containsExactly("mine");
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void proxiedBeanIsCalledThroughItsProxy(boolean classProxy) {
		ToolCallback tool = proxied(new Hotels(), classProxy).select("book")[0];
		assertThat(tool.getToolDefinition().inputSchema()).contains("Which hotel");
		assertThat(tool.call("{\"hotel\":\"Ritz\"}")).isEqualTo("\"advised booked Ritz\"");
	}

	@ParameterizedTest
	@CsvSource({ "true, neither private nor final", "false, proxy-target-class" })
	void methodThatAProxyCannotReachIsRefused(boolean classProxy, String remedy) {
		GeminiToolCallbackResolver resolver = proxied(new Hotels(), classProxy);
		assertThatExceptionOfType(ToolSelectionException.class).isThrownBy(() -> resolver.select("cancel"))
			.withMessageContaining(remedy);
	}

	@Test
	void interfaceProxyWithoutATargetIsATool() {
		Booking client = ProxyFactory.getProxy(Booking.class, (MethodInterceptor) (call) -> "remote");
		GeminiToolCallbackResolver resolver = ToolBeans
			.resolver((context) -> context.registerBean(Booking.class, () -> client));
		assertThat(resolver.select("book")[0].call("{\"hotel\":\"Ritz\"}")).isEqualTo("\"remote\"");
	}

	@Test
	void mcpToolsAreResolvedOnlyWhenIncluded() throws Exception {
		Changing mcp = new ByteBuddy().subclass(Changing.class)
			.name("org.springframework.ai.mcp.SyncMcpToolCallbackProvider")
			.make()
			.load(getClass().getClassLoader(), ClassLoadingStrategy.Default.CHILD_FIRST)
			.getLoaded()
			.getConstructor()
			.newInstance();
		mcp.tools = List.of(callback("read"), callback("delete"));
		GeminiToolCallbackResolver resolver = ToolBeans
			.resolver((context) -> context.registerBean(Changing.class, () -> mcp), "read");
		assertThat(resolver.resolve("read")).isNotNull();
		assertThat(resolver.resolve("delete")).isNull();
	}

	@ParameterizedTest
	@ValueSource(booleans = { true, false })
	void beanMaySelectByNameWhileAProviderWaitsForIt(boolean providerFirst) {
		GeminiToolCallbackResolver resolver = ToolBeans.resolver((context) -> {
			context.registerBean(Weather.class);
			context.registerBean(ToolCallbackProvider.class,
					() -> ToolCallbackProvider.from(ToolCallbacks.from(context.getBean(Hotels.class))),
					(definition) -> definition.setLazyInit(!providerFirst));
			context.registerBean(Hotels.class, () -> {
				assertThat(context.getBean(GeminiToolCallbackResolver.class).select("weather")).hasSize(1);
				return new Hotels();
			});
		}, "*");
		assertThat(ToolBeans.names(resolver.included())).containsExactly("book", "cancel", "weather", "weather_alerts");
	}

	@Test
	void findsToolsOfTheParentContext() {
		try (AnnotationConfigApplicationContext parent = new AnnotationConfigApplicationContext(Weather.class)) {
			assertThat(ToolBeans.resolver((context) -> context.setParent(parent), "weather").included()).hasSize(1);
		}
	}

	private static GeminiToolCallbackResolver proxied(Object target, boolean classProxy) {
		ProxyFactory factory = new ProxyFactory(target);
		factory.setProxyTargetClass(classProxy);
		factory.addAdvice((MethodInterceptor) (call) -> "advised " + call.proceed());
		return ToolBeans.resolver((context) -> context.registerBean("hotels", Object.class, () -> factory.getProxy()));
	}

	private GeminiToolCallbackResolver withProvider(String... include) {
		return ToolBeans.resolver((context) -> {
			context.registerBean(Weather.class);
			context.registerBean("remote", Changing.class, () -> this.provider);
		}, include);
	}

	private static ToolCallback callback(String name) {
		return FunctionToolCallback.builder(name, () -> name).build();
	}

	static class Weather {

		@Tool
		String weather(String city) {
			return "Rain in " + city;
		}

		@Tool(name = "weather_alerts")
		String alerts(String region) {
			return "None in " + region;
		}

		String forgotten() {
			return "not a tool";
		}

	}

	interface Booking {

		@Tool
		String book(@ToolParam(description = "Which hotel") String hotel);

	}

	static class Hotels implements Booking {

		@Override
		public String book(String hotel) {
			return "booked " + hotel;
		}

		@Tool
		final String cancel() {
			return "cancelled";
		}

	}

	public static class Changing implements ToolCallbackProvider {

		List<ToolCallback> tools = List.of();

		boolean down;

		int reads;

		@Override
		public ToolCallback[] getToolCallbacks() {
			this.reads++;
			Assert.state(!this.down, "connection refused");
			return this.tools.toArray(ToolCallback[]::new);
		}

	}

	@Configuration(proxyBeanMethods = false)
	static class Everything {

		@Bean
		Weather weatherTools() {
			return new Weather();
		}

		@Bean
		@Description("Counts letters")
		Function<String, Integer> described() {
			return String::length;
		}

		@Bean
		Function<String, Integer> undescribed() {
			return String::length;
		}

		@Bean
		ToolCallback single() {
			return callback("callback");
		}

		@Bean
		ToolCallbackProvider provider() {
			return ToolCallbackProvider.from(callback("provided"));
		}

		@Bean
		List<ToolCallbackProvider> providers() {
			return List.of(ToolCallbackProvider.from(callback("listed")));
		}

	}

	record Deferred(List<String> created) {

		@Bean
		@Lazy
		Weather lazy() {
			this.created.add("lazy");
			return new Weather();
		}

		@Bean
		@Description("Counts letters")
		@Scope(scopeName = "thread", proxyMode = ScopedProxyMode.INTERFACES)
		Function<String, Integer> scoped() {
			this.created.add("scoped");
			return String::length;
		}

	}

}
