package dev.geminitools.internal.support;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

import com.google.genai.ApiClient;
import com.google.genai.Client;
import com.google.genai.Models;
import com.google.genai.types.ClientOptions;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.DefaultChatClient.DefaultChatClientRequestSpec;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.converter.BeanOutputConverter;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionEligibilityChecker;
import org.springframework.ai.tool.execution.ToolCallResultConverter;
import org.springframework.ai.tool.function.FunctionToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;
import org.springframework.aot.hint.ExecutableMode;
import org.springframework.aot.hint.ReflectionHints;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Every member of Spring AI and the SDK that the starter reaches by reflection. The model
 * calls {@link #verify()} when it is built, so that a renamed member stops the
 * application's start and not one of its requests.
 */
public final class PrivateMembers {

	private static final List<Member> ALL = new ArrayList<>();

	public static final PrivateField<Optional<ClientOptions>> CLIENT_OPTIONS = field(Client.Builder.class,
			"clientOptions", Optional.class);

	public static final PrivateField<ApiClient> API_CLIENT = field(Models.class, "apiClient", ApiClient.class);

	public static final PrivateField<ToolCallingManager> BUILDER_MANAGER = field(ToolCallingAdvisor.Builder.class,
			"toolCallingManager", ToolCallingManager.class);

	public static final PrivateField<ToolCallingManager> ADVISOR_MANAGER = field(ToolCallingAdvisor.class,
			"toolCallingManager", ToolCallingManager.class);

	public static final PrivateField<ToolExecutionEligibilityChecker> ADVISOR_CHECKER = field(ToolCallingAdvisor.class,
			"toolExecutionEligibilityChecker", ToolExecutionEligibilityChecker.class);

	public static final PrivateField<Boolean> ADVISOR_KEEPS_HISTORY = field(ToolCallingAdvisor.class,
			"conversationHistoryEnabled", boolean.class);

	public static final PrivateField<Method> TOOL_METHOD = field(MethodToolCallback.class, "toolMethod", Method.class);

	public static final PrivateField<Object> TOOL_OBJECT = field(MethodToolCallback.class, "toolObject", Object.class);

	public static final PrivateField<ToolCallResultConverter> METHOD_CONVERTER = field(MethodToolCallback.class,
			"toolCallResultConverter", ToolCallResultConverter.class);

	public static final PrivateField<ToolCallResultConverter> FUNCTION_CONVERTER = field(FunctionToolCallback.class,
			"toolCallResultConverter", ToolCallResultConverter.class);

	public static final PrivateField<Type> FUNCTION_INPUT = field(FunctionToolCallback.class, "toolInputType",
			Type.class);

	public static final PrivateField<BiFunction<@Nullable Object, ToolContext, @Nullable Object>> FUNCTION = field(
			FunctionToolCallback.class, "toolFunction", BiFunction.class);

	public static final PrivateField<Type> CONVERTER_TYPE = field(BeanOutputConverter.class, "type", Type.class);

	public static final PrivateField<Object> SYNC_MCP_CLIENT = mcpField("SyncMcpToolCallback", "mcpClient");

	public static final PrivateField<Object> SYNC_MCP_META = mcpField("SyncMcpToolCallback",
			"toolContextToMcpMetaConverter");

	public static final PrivateField<Object> ASYNC_MCP_CLIENT = mcpField("AsyncMcpToolCallback", "mcpClient");

	public static final PrivateField<Object> ASYNC_MCP_META = mcpField("AsyncMcpToolCallback",
			"toolContextToMcpMetaConverter");

	public static final PrivateMethod<ChatModel> REQUEST_MODEL = method(DefaultChatClientRequestSpec.class,
			"getChatModel", ChatModel.class);

	public static final PrivateMethod<GoogleGenAiChatModel.GeminiRequest> CREATE_REQUEST = method(
			GoogleGenAiChatModel.class, "createGeminiRequest", GoogleGenAiChatModel.GeminiRequest.class, Prompt.class);

	// All of them, because the options' constructor gains parameters between releases.
	public static final List<PrivateField<Object>> OPTION_FIELDS = Stream
		.of(GoogleGenAiChatOptions.class.getDeclaredFields())
		.filter((field) -> !Modifier.isStatic(field.getModifiers()))
		.map((field) -> PrivateMembers.<Object>field(GoogleGenAiChatOptions.class, field.getName(), field.getType()))
		.toList();

	private PrivateMembers() {
	}

	public static void verify() {
		List<String> missing = ALL.stream().filter((member) -> !member.exists()).map(Member::absence).toList();
		if (!missing.isEmpty()) {
			throw UnsupportedLibraryException.drift(String.join("; ", missing));
		}
	}

	public static void registerHints(ReflectionHints hints) {
		ALL.forEach((member) -> member.register(hints));
	}

	private static <T> PrivateField<T> field(Class<?> owner, String name, Class<?> type) {
		Field found = ReflectionUtils.findField(owner, name);
		boolean usable = found != null && type.isAssignableFrom(found.getType()) && found.trySetAccessible();
		PrivateField<T> field = new PrivateField<>(usable ? found : null,
				"%s has no field '%s' of type %s".formatted(owner.getName(), name, type.getSimpleName()));
		ALL.add(field);
		return field;
	}

	// MCP is optional, so its members are missed only where their class is present.
	private static PrivateField<Object> mcpField(String simpleName, String name) {
		String owner = "org.springframework.ai.mcp." + simpleName;
		ClassLoader loader = PrivateMembers.class.getClassLoader();
		return ClassUtils.isPresent(owner, loader)
				? field(ClassUtils.resolveClassName(owner, loader), name, Object.class)
				: new PrivateField<>(null, owner + " is not present");
	}

	private static <T> PrivateMethod<T> method(Class<?> owner, String name, Class<T> result, Class<?>... parameters) {
		Method found = ReflectionUtils.findMethod(owner, name, parameters);
		boolean usable = found != null && result.isAssignableFrom(found.getReturnType()) && found.trySetAccessible();
		PrivateMethod<T> method = new PrivateMethod<>(usable ? found : null, result,
				"%s has no method '%s' that returns %s".formatted(owner.getName(), name, result.getSimpleName()));
		ALL.add(method);
		return method;
	}

	private static <M> M require(@Nullable M member, String absence) {
		if (member == null) {
			throw UnsupportedLibraryException.drift(absence);
		}
		return member;
	}

	private interface Member {

		boolean exists();

		String absence();

		void register(ReflectionHints hints);

	}

	/**
	 * A field without an accessor.
	 *
	 * @param <T> the type of its value
	 * @param field the field, or {@code null} if this version lacks it
	 * @param absence what to say in that case
	 */
	public record PrivateField<T>(@Nullable Field field, String absence) implements Member {

		public T get(Object owner) {
			return Objects.requireNonNull(find(owner));
		}

		// The constant that holds this field states its type.
		@SuppressWarnings("unchecked")
		public @Nullable T find(Object owner) {
			return (T) ReflectionUtils.getField(require(this.field, this.absence), owner);
		}

		public void set(Object owner, @Nullable T value) {
			ReflectionUtils.setField(require(this.field, this.absence), owner, value);
		}

		@Override
		public boolean exists() {
			return this.field != null;
		}

		@Override
		public void register(ReflectionHints hints) {
			hints.registerField(require(this.field, this.absence));
		}

	}

	/**
	 * A method that is not public.
	 *
	 * @param <T> the type of its result
	 * @param method the method, or {@code null} if this version lacks it
	 * @param result the class of its result
	 * @param absence what to say if it is lacking
	 */
	public record PrivateMethod<T>(@Nullable Method method, Class<T> result, String absence) implements Member {

		public T invoke(Object owner, Object... arguments) {
			return this.result.cast(Objects
				.requireNonNull(ReflectionUtils.invokeMethod(require(this.method, this.absence), owner, arguments)));
		}

		@Override
		public boolean exists() {
			return this.method != null;
		}

		@Override
		public void register(ReflectionHints hints) {
			hints.registerMethod(require(this.method, this.absence), ExecutableMode.INVOKE);
		}

	}

}
