package dev.geminitools.internal.declaration;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.CollectionUtils;

import dev.geminitools.error.GeminiRequestException;

/**
 * The functions of one request, each under a wire name of its own.
 */
public final class Toolset {

	private static final int MAX_FUNCTIONS = 512;

	private static final Pattern NAMESPACE = Pattern.compile("^default_api[.:]");

	private final List<ToolCallback> callbacks;

	private final List<ToolDeclaration> functions;

	private final Map<String, ToolDeclaration> byName;

	// Only the functions whose wire name differs from their name, and the answer
	// function.
	private final Map<String, ToolDeclaration> byAlias = new HashMap<>();

	private @Nullable ToolDeclaration answerFunction;

	public Toolset(List<ToolCallback> callbacks, ToolDeclarations declarations) {
		checkCount(callbacks.size(), () -> callbacks.get(MAX_FUNCTIONS).getToolDefinition().name());
		this.callbacks = callbacks;
		this.functions = new ArrayList<>(callbacks.size() + 1);
		this.byName = CollectionUtils.newHashMap(callbacks.size());
		for (ToolCallback callback : callbacks) {
			ToolDeclaration declaration = declarations.declare(callback);
			if (this.byName.put(declaration.name(), declaration) != null) {
				throw new GeminiRequestException("Two tools of this request are named '" + declaration.name()
						+ "'. Rename one or leave it out.");
			}
			this.functions.add(declaration);
		}
		this.functions.replaceAll(this::withUniqueAlias);
	}

	private static void checkCount(int count, Supplier<String> firstTooMany) {
		if (count > MAX_FUNCTIONS) {
			throw new GeminiRequestException("The request declares " + count + " functions, and Gemini takes at most "
					+ MAX_FUNCTIONS + ": '" + firstTooMany.get()
					+ "' is the first too many. Offer fewer, with GeminiToolCallbackResolver.select or a narrower gemini-tools.include, "
					+ "or let the model find them by tool search, with Spring AI's ToolSearchToolCallingAdvisor.");
		}
	}

	private ToolDeclaration withUniqueAlias(ToolDeclaration declaration) {
		if (declaration.wireName().equals(declaration.name())) {
			return declaration;
		}
		ToolDeclaration unique = withFreeWireName(declaration);
		this.byName.put(unique.name(), unique);
		this.byAlias.put(unique.wireName(), unique);
		return unique;
	}

	private ToolDeclaration withFreeWireName(ToolDeclaration declaration) {
		ToolDeclaration free = declaration;
		for (int collisions = 1; this.byName.containsKey(free.wireName())
				|| this.byAlias.containsKey(free.wireName()); collisions++) {
			free = declaration.withWireName(WireNames.alias(declaration.name(), collisions));
		}
		return free;
	}

	// If a tool of the application's has the same name, the answer function gets an
	// alias.
	public void addAnswerFunction(ToolDeclaration declaration) {
		checkCount(this.functions.size() + 1, declaration::name);
		ToolDeclaration free = withFreeWireName(declaration);
		this.answerFunction = free;
		this.byAlias.put(free.wireName(), free);
		this.functions.add(free);
	}

	public void replaceDeclarations(UnaryOperator<ToolDeclaration> change) {
		this.functions.replaceAll((function) -> {
			ToolDeclaration changed = change.apply(function);
			this.byName.replace(function.name(), function, changed);
			this.byAlias.replace(function.wireName(), function, changed);
			if (function.equals(this.answerFunction)) {
				this.answerFunction = changed;
			}
			return changed;
		});
	}

	public @Nullable ToolDeclaration answerFunction() {
		return this.answerFunction;
	}

	public List<ToolDeclaration> functions() {
		return this.functions;
	}

	// Null for the answer function.
	public @Nullable ToolCallback callbackOf(ToolDeclaration function) {
		int index = this.functions.indexOf(function);
		return (index >= 0 && index < this.callbacks.size()) ? this.callbacks.get(index) : null;
	}

	public @Nullable ToolDeclaration named(String name) {
		return this.byName.get(name);
	}

	// The function that a call names. Gemini sometimes prefixes the name with
	// default_api, the namespace in its own prompt.
	public @Nullable ToolDeclaration called(String calledName) {
		ToolDeclaration exact = find(calledName);
		return (exact != null) ? exact : find(NAMESPACE.matcher(calledName).replaceFirst(""));
	}

	private @Nullable ToolDeclaration find(String name) {
		return this.byAlias.getOrDefault(name, this.byName.get(name));
	}

}
