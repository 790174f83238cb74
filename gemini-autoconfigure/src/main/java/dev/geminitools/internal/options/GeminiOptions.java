package dev.geminitools.internal.options;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.DefaultToolCallingManager;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.objenesis.SpringObjenesis;

import dev.geminitools.internal.support.PrivateMembers;

/**
 * The options that {@code GeminiChatModel.getOptions()} returns. Every {@code ChatClient}
 * builds its requests from them with {@link #mutate()}, and Spring AI's manager takes a
 * turn's tools from them, so they are how the starter reaches a client that it did not
 * configure. Each copy keeps the attachments, one of a type, and the
 * {@link RequestScope}.
 */
public final class GeminiOptions extends GoogleGenAiChatOptions {

	private static final SpringObjenesis OBJENESIS = new SpringObjenesis();

	private static final StackWalker CALLERS = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

	private Map<Class<?>, Object> attachments = Map.of();

	private @Nullable RequestScope scope;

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
		return copy;
	}

	public static GeminiOptions configured(GoogleGenAiChatOptions values, RequestScope scope) {
		GeminiOptions options = copyOf(values, Map.of(), scope);
		options.configured = true;
		return options;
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
		Supplier<@Nullable RequestScope> scopes = () -> this.scope;
		if (this.configured) {
			RequestScope model = Objects.requireNonNull(this.scope);
			boolean byChatClient = CALLERS.getCallerClass().getPackageName().equals(ChatClient.class.getPackageName());
			scopes = () -> model.open(byChatClient);
		}
		return new CopyBuilder(this.attachments, scopes, this.configured).combineWith(super.mutate())
			.toolCallbacks(givenTools());
	}

	private static final class CopyBuilder extends GoogleGenAiChatOptions.Builder {

		private final Map<Class<?>, Object> attachments;

		private final Supplier<@Nullable RequestScope> scopes;

		private final boolean startsRequest;

		CopyBuilder(Map<Class<?>, Object> attachments, Supplier<@Nullable RequestScope> scopes, boolean startsRequest) {
			this.attachments = attachments;
			this.scopes = scopes;
			this.startsRequest = startsRequest;
		}

		@Override
		public GoogleGenAiChatOptions build() {
			RequestScope scope = this.scopes.get();
			if (this.toolCallbacks != null) {
				List<ToolCallback> given = StandIn.unwrap(this.toolCallbacks);
				toolCallbacks((this.startsRequest && scope != null) ? scope.complete(given) : given);
			}
			return copyOf(super.build(), this.attachments, scope);
		}

	}

}
