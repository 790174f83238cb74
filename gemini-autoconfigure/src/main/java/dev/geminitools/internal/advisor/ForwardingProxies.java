package dev.geminitools.internal.advisor;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

import org.jspecify.annotations.Nullable;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.ReflectionHints;
import org.springframework.cglib.core.SpringNamingPolicy;
import org.springframework.cglib.proxy.Callback;
import org.springframework.cglib.proxy.Enhancer;
import org.springframework.cglib.proxy.Factory;
import org.springframework.cglib.proxy.MethodInterceptor;
import org.springframework.objenesis.SpringObjenesis;
import org.springframework.util.ReflectionUtils;

/**
 * Makes subclasses that hand every call to a function, so that casts to the class keep
 * working. Several are made for each request, for which {@code ProxyFactory} is too slow.
 */
final class ForwardingProxies {

	private static final Map<Class<?>, Class<?>> SUBCLASSES = new ConcurrentHashMap<>();

	private static final SpringObjenesis OBJENESIS = new SpringObjenesis();

	private ForwardingProxies() {
	}

	static Object create(Class<?> type, Handler handler) {
		Factory proxy = (Factory) OBJENESIS.newInstance(SUBCLASSES.computeIfAbsent(type, ForwardingProxies::subclass));
		MethodInterceptor interceptor = (self, method, arguments, original) -> ReflectionUtils.isEqualsMethod(method)
				? Boolean.valueOf(self == arguments[0]) : handler.handle(self, method, arguments);
		proxy.setCallbacks(new Callback[] { interceptor });
		return proxy;
	}

	static void prepareAheadOfTime(Class<?> type, ReflectionHints hints) {
		subclass(type);
		hints.registerType(type, MemberCategory.INVOKE_DECLARED_METHODS);
	}

	private static Class<?> subclass(Class<?> type) {
		Enhancer enhancer = new Enhancer();
		enhancer.setSuperclass(type);
		enhancer.setCallbackType(MethodInterceptor.class);
		enhancer.setNamingPolicy(SpringNamingPolicy.INSTANCE);
		enhancer.setAttemptLoad(true);
		return enhancer.createClass();
	}

	static @Nullable Object invoke(Object target, Method method, @Nullable Object[] arguments) throws Throwable {
		try {
			ReflectionUtils.makeAccessible(method);
			return method.invoke(target, arguments);
		}
		catch (InvocationTargetException ex) {
			throw ex.getTargetException();
		}
	}

	@FunctionalInterface
	interface Handler {

		@Nullable Object handle(Object proxy, Method method, @Nullable Object[] arguments) throws Throwable;

	}

}
