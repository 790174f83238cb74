package dev.geminitools.internal.options;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.google.genai.common.GoogleGenAiSafetySetting;
import org.springframework.ai.model.tool.DefaultToolCallingManager;
import org.springframework.ai.model.tool.StructuredOutputChatOptions;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.objenesis.SpringObjenesis;
import org.springframework.util.CollectionUtils;

import dev.geminitools.internal.support.PrivateMembers;

/**
 * The options that {@code GeminiChatModel.getOptions()} returns. Every {@code ChatClient}
 * builds its requests from them with {@link #mutate()}, and Spring AI's manager takes a
 * turn's tools from them, so they are how the starter reaches a client that it did not
 * configure. Each copy keeps the attachments, one of a type, the {@link RequestScope} and
 * what was {@link Chosen}.
 */
public final class GeminiOptions extends GoogleGenAiChatOptions {

	private static final SpringObjenesis OBJENESIS = new SpringObjenesis();

	private static final StackWalker CALLERS = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

	private Map<Class<?>, Object> attachments = Map.of();

	private @Nullable RequestScope scope;

	private Chosen chosen = Chosen.DEFAULT_MODEL;

	// Whether these have started from the model's own options, and so hold their values.
	private boolean complete;

	// Whether these are the model's own options, from which requests start.
	private boolean configured;

	// Never run, and so never linked: its parameters differ between Spring AI's releases.
	private GeminiOptions() {
		super(null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null,
				null, null, null, null, null, null, null, null, null, null);
	}

	private static GeminiOptions copyOf(GoogleGenAiChatOptions values, Map<Class<?>, Object> attachments,
			@Nullable RequestScope scope) {
		GeminiOptions copy = OBJENESIS.newInstance(GeminiOptions.class);
		PrivateMembers.OPTION_FIELDS.forEach((field) -> field.set(copy, field.find(values)));
		copy.attachments = attachments;
		copy.scope = scope;
		copy.chosen = chosenIn(values);
		copy.complete = values instanceof GeminiOptions own && own.complete;
		return copy;
	}

	// The portable options say which of Spring AI's defaults among the values were
	// chosen.
	public static GeminiOptions configured(GoogleGenAiChatOptions values, ChatOptions portable, RequestScope scope) {
		CopyBuilder builder = copyOf(values, Map.of(), null).newBuilder(() -> null, false, true);
		chosenIn(values).over(Chosen.all(portable)).over(Chosen.DEFAULT_MODEL).writeTo(builder);
		GeminiOptions options = copyOf(builder.build(), Map.of(), scope);
		options.configured = true;
		return options;
	}

	/**
	 * Lay a request's options over these, unless they have started from a model's own.
	 * @param requested the request's options
	 * @param inherited which of these options' tools Gemini options get besides their own
	 * @return the options to send
	 */
	public GoogleGenAiChatOptions under(@Nullable ChatOptions requested, Predicate<ToolCallback> inherited) {
		if (requested instanceof GeminiOptions own && own.complete) {
			return own;
		}
		CopyBuilder builder = newBuilder(() -> scopeOf(requested), false, true);
		if (requested == null) {
			return builder.build();
		}
		if (requested instanceof GoogleGenAiChatOptions) {
			builder.toolCallbacks(toolsOf(this).stream().filter(inherited).toList());
		}
		builder.combineWith(requested.mutate());
		chosenIn(requested).over(this.chosen).writeTo(builder);
		if (!(requested instanceof GoogleGenAiChatOptions)
				&& requested instanceof StructuredOutputChatOptions structured
				&& structured.getOutputSchema() != null) {
			builder.outputSchema(structured.getOutputSchema());
		}
		return builder.build();
	}

	public static Chosen chosenIn(ChatOptions options) {
		if (options instanceof GeminiOptions own) {
			return own.chosen;
		}
		return (options instanceof GoogleGenAiChatOptions) ? Chosen.all(options).withoutDefaults()
				: Chosen.all(options);
	}

	// Its builder leaves out Spring AI's defaults, which would replace a client's own.
	public static GeminiOptions withoutDefaults(GoogleGenAiChatOptions built) {
		return (built instanceof GeminiOptions own) ? own : copyOf(built, Map.of(), null);
	}

	public static GeminiOptions inScope(GoogleGenAiChatOptions options, RequestScope scope) {
		return copyOf(options, attachmentsOf(options), scope);
	}

	// Null for options that the application has built afresh.
	public static @Nullable RequestScope scopeOf(@Nullable ChatOptions options) {
		return (options instanceof GeminiOptions own) ? own.scope : null;
	}

	public static <T> GeminiOptions attach(GoogleGenAiChatOptions options, Class<T> type, T value) {
		Map<Class<?>, Object> attachments = new HashMap<>(attachmentsOf(options));
		attachments.put(type, value);
		return copyOf(options, attachments, scopeOf(options));
	}

	public static <T> @Nullable T attachment(@Nullable ChatOptions options, Class<T> type) {
		return type.cast(attachmentsOf(options).get(type));
	}

	private static Map<Class<?>, Object> attachmentsOf(@Nullable ChatOptions options) {
		return (options instanceof GeminiOptions own) ? own.attachments : Map.of();
	}

	// The callbacks as the application gave them, without guards.
	public static List<ToolCallback> toolsOf(@Nullable ChatOptions options) {
		if (options instanceof GeminiOptions own) {
			return Objects.requireNonNullElse(own.givenTools(), List.of());
		}
		return (options instanceof ToolCallingChatOptions other && other.getToolCallbacks() != null)
				? StandIn.unwrap(other.getToolCallbacks()) : List.of();
	}

	private @Nullable List<ToolCallback> givenTools() {
		return super.getToolCallbacks();
	}

	@Override
	public @Nullable List<ToolCallback> getToolCallbacks() {
		List<ToolCallback> given = givenTools();
		return (given == null || given.isEmpty() || this.scope == null) ? given
				: this.scope.show(given, CALLERS.getCallerClass() == DefaultToolCallingManager.class);
	}

	@Override
	public GoogleGenAiChatOptions.Builder mutate() {
		Supplier<@Nullable RequestScope> scopes = this.configured ? Objects.requireNonNull(this.scope)::open
				: () -> this.scope;
		return newBuilder(scopes, this.configured, this.complete);
	}

	private CopyBuilder newBuilder(Supplier<@Nullable RequestScope> scopes, boolean startsRequest, boolean complete) {
		CopyBuilder builder = new CopyBuilder(this.attachments, scopes, startsRequest, complete);
		builder.combineWith(super.mutate()).toolCallbacks(givenTools());
		builder.toolsInOtherOptions = false;
		this.chosen.writeTo(builder);
		return builder;
	}

	private static final class CopyBuilder extends GoogleGenAiChatOptions.Builder {

		private final Supplier<@Nullable RequestScope> scopes;

		private final boolean startsRequest;

		private final boolean complete;

		private Map<Class<?>, Object> attachments;

		private boolean toolsInOtherOptions;

		CopyBuilder(Map<Class<?>, Object> attachments, Supplier<@Nullable RequestScope> scopes, boolean startsRequest,
				boolean complete) {
			this.attachments = attachments;
			this.scopes = scopes;
			this.startsRequest = startsRequest;
			this.complete = complete;
		}

		@Override
		public GoogleGenAiChatOptions.Builder combineWith(ChatOptions.Builder<?> other) {
			Chosen earlier = chosen();
			List<ToolCallback> earlierTools = this.toolCallbacks;
			new Chosen(null, null, null).writeTo(this);
			this.toolCallbacks = null;
			super.combineWith(other);
			Chosen later = chosen();
			this.toolsInOtherOptions |= !(other instanceof CopyBuilder) && !CollectionUtils.isEmpty(this.toolCallbacks);
			if (other instanceof CopyBuilder own) {
				this.attachments = new HashMap<>(this.attachments);
				this.attachments.putAll(own.attachments);
			}
			else if (later.looksBuilt()) {
				later = later.withoutDefaults();
			}
			later.over(earlier).writeTo(this);
			// Spring AI joins lists, which would double what both builders hold.
			this.toolCallbacks = replaced(earlierTools, this.toolCallbacks);
			this.stopSequences = lastOfEach(this.stopSequences, Function.identity());
			this.safetySettings = lastOfEach(this.safetySettings, GoogleGenAiSafetySetting::getCategory);
			return this;
		}

		private Chosen chosen() {
			return new Chosen(this.model, this.temperature, this.topP);
		}

		// Two tools of one name in the same list stay, for the plan to refuse.
		private static @Nullable List<ToolCallback> replaced(@Nullable List<ToolCallback> earlier,
				@Nullable List<ToolCallback> later) {
			if (earlier == null || later == null) {
				return (later != null) ? later : earlier;
			}
			Set<String> names = later.stream()
				.map((tool) -> tool.getToolDefinition().name())
				.collect(Collectors.toSet());
			return Stream
				.concat(earlier.stream().filter((tool) -> !names.contains(tool.getToolDefinition().name())),
						later.stream())
				.collect(Collectors.toCollection(ArrayList::new));
		}

		private static <T> @Nullable List<T> lastOfEach(@Nullable List<T> values, Function<T, ?> key) {
			if (values == null) {
				return null;
			}
			Map<Object, T> byKey = new LinkedHashMap<>();
			values.forEach((value) -> byKey.put(key.apply(value), value));
			return new ArrayList<>(byKey.values());
		}

		@Override
		public GoogleGenAiChatOptions build() {
			RequestScope scope = this.scopes.get();
			if (this.toolCallbacks != null) {
				List<ToolCallback> given = StandIn.unwrap(this.toolCallbacks);
				toolCallbacks((this.startsRequest && scope != null) ? scope.complete(given, this.toolsInOtherOptions)
						: given);
			}
			GeminiOptions built = copyOf(super.build(), this.attachments, scope);
			built.chosen = chosen();
			built.complete = this.complete;
			return built;
		}

	}

}
