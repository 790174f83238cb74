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
 * builds its requests from them with {@link #mutate()}, and Spring AI's
 * {@code ToolCallingManager} takes its tools from {@link #getToolCallbacks()}, so they
 * are how the starter reaches a client that it did not configure. Each copy keeps three
 * things that Spring AI does not know of: the attachments, which are objects that the
 * starter passes to the chat model, keyed by their class; the {@link RequestScope}; and
 * the values that were {@link Chosen}.
 */
public final class GeminiOptions extends GoogleGenAiChatOptions {

	private static final SpringObjenesis OBJENESIS = new SpringObjenesis();

	private static final StackWalker CALLERS = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

	private Map<Class<?>, Object> attachments = Map.of();

	private @Nullable RequestScope scope;

	private Chosen chosen = Chosen.DEFAULT_MODEL;

	// Whether these derive from the chat model's options, so that under() has nothing to
	// add.
	private boolean holdsModelOptions;

	// Whether these are the chat model's own options. Their builder opens a new
	// RequestScope.
	private boolean ownedByModel;

	// Never called, since Objenesis makes the instances. So the super constructor, whose
	// parameters differ between Spring AI's releases, is never linked.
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
		copy.holdsModelOptions = values instanceof GeminiOptions own && own.holdsModelOptions;
		return copy;
	}

	// Makes the chat model's own options. In values, a setting that equals Spring AI's
	// default looks unset, so explicit repeats what the application has set.
	public static GeminiOptions configured(GoogleGenAiChatOptions values, ChatOptions explicit, RequestScope scope) {
		CopyBuilder builder = copyOf(values, Map.of(), null).newBuilder(() -> null, false, true);
		chosenIn(values).over(Chosen.valuesOf(explicit)).over(Chosen.DEFAULT_MODEL).writeTo(builder);
		GeminiOptions options = copyOf(builder.build(), Map.of(), scope);
		options.ownedByModel = true;
		return options;
	}

	/**
	 * Return the requested options, with these filling in what they leave unset. Options
	 * that derive from a chat model's own are returned as they are.
	 * @param requested the request's options
	 * @param inherited which of these options' tools are added when the requested options
	 * are {@link GoogleGenAiChatOptions}
	 * @return the options to send
	 */
	public GoogleGenAiChatOptions under(@Nullable ChatOptions requested, Predicate<ToolCallback> inherited) {
		if (requested instanceof GeminiOptions own && own.holdsModelOptions) {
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
		return (options instanceof GoogleGenAiChatOptions) ? Chosen.valuesOf(options).withoutDefaults()
				: Chosen.valuesOf(options);
	}

	// Wraps options so that their mutate() leaves out Spring AI's default model,
	// temperature and topP, which would replace a ChatClient's default options.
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

	// The callbacks as the application gave them, without any StandIn.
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

	// Only the stack tells whether Spring AI's manager is asking, and so is about to run
	// the tools.
	@Override
	public @Nullable List<ToolCallback> getToolCallbacks() {
		List<ToolCallback> given = givenTools();
		return (given == null || given.isEmpty() || this.scope == null) ? given
				: this.scope.show(given, CALLERS.getCallerClass() == DefaultToolCallingManager.class);
	}

	@Override
	public GoogleGenAiChatOptions.Builder mutate() {
		Supplier<@Nullable RequestScope> scopes = this.ownedByModel ? Objects.requireNonNull(this.scope)::open
				: () -> this.scope;
		return newBuilder(scopes, this.ownedByModel, this.holdsModelOptions);
	}

	private CopyBuilder newBuilder(Supplier<@Nullable RequestScope> scopes, boolean startsRequest,
			boolean holdsModelOptions) {
		CopyBuilder builder = new CopyBuilder(this.attachments, scopes, startsRequest, holdsModelOptions);
		builder.combineWith(super.mutate()).toolCallbacks(givenTools());
		builder.toolsInOtherOptions = false;
		this.chosen.writeTo(builder);
		return builder;
	}

	private static final class CopyBuilder extends GoogleGenAiChatOptions.Builder {

		private final Supplier<@Nullable RequestScope> scopes;

		private final boolean startsRequest;

		private final boolean holdsModelOptions;

		private Map<Class<?>, Object> attachments;

		// Whether tools came from options that the application built itself.
		private boolean toolsInOtherOptions;

		CopyBuilder(Map<Class<?>, Object> attachments, Supplier<@Nullable RequestScope> scopes, boolean startsRequest,
				boolean holdsModelOptions) {
			this.attachments = attachments;
			this.scopes = scopes;
			this.startsRequest = startsRequest;
			this.holdsModelOptions = holdsModelOptions;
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
			// super.combineWith() concatenates lists, which would double the entries that
			// both builders hold.
			this.toolCallbacks = replaced(earlierTools, this.toolCallbacks);
			this.stopSequences = lastOfEach(this.stopSequences, Function.identity());
			this.safetySettings = lastOfEach(this.safetySettings, GoogleGenAiSafetySetting::getCategory);
			return this;
		}

		private Chosen chosen() {
			return new Chosen(this.model, this.temperature, this.topP);
		}

		// A later tool replaces an earlier one of the same name. Namesakes within one
		// list both stay, so that Toolset refuses them.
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
			built.holdsModelOptions = this.holdsModelOptions;
			return built;
		}

	}

}
