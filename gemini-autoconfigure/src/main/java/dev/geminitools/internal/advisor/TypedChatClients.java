package dev.geminitools.internal.advisor;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.DefaultChatClient;
import org.springframework.ai.chat.client.DefaultChatClient.DefaultCallResponseSpec;
import org.springframework.ai.chat.client.DefaultChatClient.DefaultChatClientRequestSpec;
import org.springframework.ai.chat.client.DefaultChatClientBuilder;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.converter.StructuredOutputConverter;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.core.ParameterizedTypeReference;

import dev.geminitools.chat.GeminiChatModel;
import dev.geminitools.internal.binding.AnswerConverter;
import dev.geminitools.internal.callback.JavaTools;
import dev.geminitools.internal.execution.Spending;
import dev.geminitools.internal.options.GeminiOptions;
import dev.geminitools.internal.support.PrivateMembers;

/**
 * Lets a {@code ChatClient} on Gemini describe its answers and its tool objects as the
 * starter does. Advisors come too late for that, so it stands between the application and
 * Spring AI's builder, client and specs, and changes the arguments of a few methods.
 */
public final class TypedChatClients {

	static final List<Class<?>> FORWARDED = List.of(DefaultChatClientBuilder.class, DefaultChatClient.class,
			DefaultChatClientRequestSpec.class, DefaultCallResponseSpec.class);

	// Classes in these packages take a ChatClient.Builder and write prompts of their own,
	// such as a rewritten query. They do not get the included tools.
	private static final List<String> INTERNAL_PROMPTERS = List.of("org.springframework.ai.rag.",
			"org.springframework.ai.chat.evaluation.");

	private static final StackWalker CALLERS = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

	private final JavaTools tools;

	public TypedChatClients(JavaTools tools) {
		this.tools = tools;
	}

	public ChatClient.Builder decorate(ChatClient.Builder builder) {
		boolean gemini = builder.getClass() == DefaultChatClientBuilder.class
				&& PrivateMembers.REQUEST_MODEL.invoke(builder.build().prompt()) instanceof GeminiChatModel;
		return gemini ? (ChatClient.Builder) forward(builder, new Call(null)) : builder;
	}

	private Object forward(Object target, Call call) {
		return ForwardingProxies.create(target.getClass(), (proxy, method, arguments) -> {
			if (target instanceof DefaultChatClientRequestSpec request && "stream".equals(method.getName())) {
				return RepeatableStream.of(request);
			}
			if (target instanceof DefaultCallResponseSpec && method.getDeclaringClass() != Object.class
					&& call.isUsedUp()) {
				// Spring AI's chain removes each advisor as it runs, so a second use of
				// one call() needs a new chain.
				return ForwardingProxies.invoke(
						((ChatClient.ChatClientRequestSpec) Objects.requireNonNull(call.request())).call(), method,
						arguments);
			}
			Call current = "call".equals(method.getName()) ? new Call(proxy).addTo(target) : call;
			Object result;
			try {
				result = invoke(target, method, arguments, current.converter());
			}
			catch (RuntimeException ex) {
				throw current.receipt().noteOn(ex);
			}
			if (result == target) {
				return proxy;
			}
			return (result != null && FORWARDED.contains(result.getClass())) ? forward(result, current) : result;
		});
	}

	private @Nullable Object invoke(Object target, Method method, @Nullable Object[] arguments,
			AtomicReference<@Nullable AnswerConverter<?>> slot) throws Throwable {
		Object first = (arguments.length > 0) ? arguments[0] : null;
		switch (method.getName()) {
			case "prompt" -> {
				if (first instanceof Prompt prompt && prompt.getOptions() instanceof GoogleGenAiChatOptions built) {
					return ForwardingProxies.invoke(target, method, new Object[] {
							new Prompt(prompt.getInstructions(), GeminiOptions.withoutDefaults(built)) });
				}
			}
			case "tools", "defaultTools" -> {
				if (first instanceof Object[] given) {
					return ForwardingProxies.invoke(target, method, new Object[] { callbacks(given) });
				}
			}
			case "entity", "responseEntity" -> {
				Type type = (first instanceof ParameterizedTypeReference<?> reference) ? reference.getType()
						: (first instanceof Class<?> raw) ? raw : null;
				if (type != null) {
					AnswerConverter<?> converter = new AnswerConverter<>(type, this.tools.types());
					slot.set(converter);
					return withConverter(target, method, arguments, converter);
				}
				if (first instanceof StructuredOutputConverter<?> given) {
					slot.set(adopt(given));
				}
			}
			case "build" -> {
				if (target instanceof ChatClient.Builder builder && isCalledByInternalPrompter()) {
					return builder.clone()
						.defaultAdvisors((spec) -> spec.param(IncludedToolsAdvisor.WITHOUT_INCLUDED_TOOLS, true))
						.build();
				}
			}
			default -> {
			}
		}
		return ForwardingProxies.invoke(target, method, arguments);
	}

	// Gives the converter the application's types before the request is sent, because
	// validateSchema() asks it for its schema.
	private @Nullable AnswerConverter<?> adopt(StructuredOutputConverter<?> given) {
		AnswerConverter<?> converter = AnswerConverter.behind(given);
		if (converter != null) {
			converter.use(this.tools.types());
		}
		return converter;
	}

	// Turns tool objects into the starter's callbacks. Anything else, including null, is
	// left for Spring AI to take or refuse.
	private Object[] callbacks(Object[] tools) {
		return Arrays.stream(tools)
			.flatMap((tool) -> (tool instanceof Collection<?> several) ? several.stream() : Stream.of(tool))
			.flatMap((tool) -> isToolObject(tool) ? this.tools.of(tool).stream() : Stream.of(tool))
			.toArray();
	}

	private static boolean isToolObject(@Nullable Object tool) {
		return tool != null && !(tool instanceof ToolCallback || tool instanceof ToolCallbackProvider
				|| tool instanceof ToolCallback[] || tool instanceof ToolCallbackProvider[]);
	}

	private static @Nullable Object withConverter(Object target, Method method, @Nullable Object[] arguments,
			AnswerConverter<?> converter) throws Throwable {
		Class<?>[] parameters = method.getParameterTypes();
		parameters[0] = StructuredOutputConverter.class;
		@Nullable Object[] changed = arguments.clone();
		changed[0] = converter;
		return ForwardingProxies.invoke(target, target.getClass().getMethod(method.getName(), parameters), changed);
	}

	private static boolean isCalledByInternalPrompter() {
		return CALLERS.walk((frames) -> frames.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
			.dropWhile((type) -> !ChatClient.Builder.class.isAssignableFrom(type))
			.dropWhile(TypedChatClients::standsForBuilder)
			.findFirst()
			.filter((caller) -> INTERNAL_PROMPTERS.stream().anyMatch(caller.getName()::startsWith))
			.isPresent());
	}

	// A @Lazy or scoped builder is a proxy around the real one.
	private static boolean standsForBuilder(Class<?> frame) {
		return ChatClient.Builder.class.isAssignableFrom(frame)
				|| frame.getName().startsWith("org.springframework.aop.");
	}

	/**
	 * What one {@code call()} shares with the advisors.
	 *
	 * @param converter where {@code entity(..)} leaves its converter for
	 * {@link OutputModeAdvisor}
	 * @param receipt what the request has spent, should that converter fail
	 * @param request the proxy on which {@code call()} was invoked
	 * @param used whether the response has been asked for
	 */
	private record Call(AtomicReference<@Nullable AnswerConverter<?>> converter, Spending.Receipt receipt,
			@Nullable Object request, AtomicBoolean used) {

		Call(@Nullable Object request) {
			this(new AtomicReference<>(), new Spending.Receipt(), request, new AtomicBoolean());
		}

		boolean isUsedUp() {
			return this.used.getAndSet(true);
		}

		Call addTo(Object target) {
			((ChatClient.ChatClientRequestSpec) target)
				.advisors((spec) -> spec.param(OutputModeAdvisor.ENTITY_CONVERTER, this.converter)
					.param(Spending.Receipt.KEY, this.receipt));
			return this;
		}

	}

}
