package dev.geminitools.internal.result;

import java.lang.reflect.Type;
import java.util.Objects;
import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.execution.DefaultToolCallResultConverter;
import org.springframework.core.ResolvableType;
import org.springframework.http.HttpEntity;
import org.springframework.http.ProblemDetail;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectWriter;

import dev.geminitools.internal.binding.JavaTypes;

/**
 * Turns what a tool returns into a {@link ToolOutput}: awaited, written and bounded.
 */
public final class ToolResults {

	private static final boolean WEB_PRESENT = ClassUtils.isPresent("org.springframework.http.HttpEntity",
			ToolResults.class.getClassLoader());

	private final Supplier<ObjectWriter> writer;

	public ToolResults(JavaTypes types) {
		this.writer = SingletonSupplier.of(() -> ResultSerializers.writerFrom(types.mapper()));
	}

	public ToolOutput write(Returned returned, ResultTarget target) {
		Object awaited = DeferredValues.await(returned.value(), returned.failure());
		boolean unit = awaited != null && "kotlin.Unit".equals(awaited.getClass().getName());
		Type declared = !ResolvableType.NONE.equals(returned.declared()) ? DeferredTypes.valueType(returned.declared())
				: null;
		Object value = unit ? null : awaited;
		Type type = unit ? void.class : declared;
		if (!(returned.converter() instanceof DefaultToolCallResultConverter) || type == void.class) {
			return target.bound(ToolOutput.of(convert(value, type, returned)));
		}
		if (value instanceof Throwable failure) {
			return target.bound(ToolOutput.error(ToolFailures.describe(returned.tool(), failure)));
		}
		if (WEB_PRESENT && (value instanceof HttpEntity || value instanceof ProblemDetail)) {
			return HttpResults.write(value, (body) -> write(body, type, returned, target));
		}
		return write(value, type, returned, target);
	}

	private ToolOutput write(@Nullable Object value, @Nullable Type type, Returned returned, ResultTarget target) {
		if (value instanceof String text) {
			// Spring AI's converter passes on a string that is JSON, and quotes any
			// other.
			return (text.length() > target.maxCharacters()) ? target.bound(ToolOutput.of(text))
					: ToolOutput.of(convert(text, type, returned));
		}
		return new ResultWriting(returned, target).write(writerFor(value, type), value);
	}

	// As in Spring MVC: only the declared type tells Jackson that elements need type ids.
	private ObjectWriter writerFor(@Nullable Object value, @Nullable Type type) {
		ObjectWriter writer = this.writer.get();
		JavaType declared = (type != null) ? writer.typeFactory().constructType(type) : null;
		if (WEB_PRESENT && declared != null && declared.isTypeOrSubTypeOf(HttpEntity.class)) {
			declared = declared.findSuperType(HttpEntity.class).containedType(0);
		}
		boolean holder = declared != null && (declared.isContainerType() || declared.isReferenceType())
				&& declared.getRawClass().isInstance(value);
		return holder ? writer.forType(declared) : writer;
	}

	private static String convert(@Nullable Object value, @Nullable Type type, Returned returned) {
		try {
			return Objects.requireNonNullElse(returned.converter().convert(value, type), "");
		}
		catch (RuntimeException | Error ex) {
			throw returned.failure().apply(ToolFailures.unwritten(returned.tool(), ex));
		}
	}

	// Runs a callback whose Java value cannot be seen, such as an MCP tool or a wrapper.
	public ToolOutput call(ToolCallback callback, String input, ToolContext context, ResultTarget target) {
		try {
			if (McpContent.isCalledDirectly(callback)) {
				return target.bound(McpCalls.call(callback, input, context, target));
			}
			Supplier<String> call = () -> Objects.requireNonNullElse(callback.call(input, context), "");
			if (McpContent.comesFrom(callback)) {
				return target.bound(McpContent.read(call.get(), target));
			}
			return target.bound(target.takesMedia() ? InlinedMedia.recoverFrom(call) : ToolOutput.of(call.get()));
		}
		catch (RuntimeException ex) {
			throw McpContent.PRESENT ? McpFailures.translate(callback.getToolDefinition(), ex, target) : ex;
		}
	}

}
