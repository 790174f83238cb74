package dev.geminitools.chat;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;

import com.google.genai.Client;
import com.google.genai.types.Tool;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.observation.ChatModelObservationContext;
import org.springframework.ai.chat.observation.ChatModelObservationConvention;
import org.springframework.ai.chat.observation.ChatModelObservationDocumentation;
import org.springframework.ai.chat.observation.DefaultChatModelObservationConvention;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.google.genai.common.GoogleGenAiConstants;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.retry.NonTransientAiException;
import org.springframework.ai.retry.RetryUtils;
import org.springframework.ai.retry.TransientAiException;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.util.CollectionUtils;
import reactor.core.publisher.Flux;

import dev.geminitools.capability.GeminiCapabilities;
import dev.geminitools.capability.LearnedRepair;
import dev.geminitools.error.GeminiCombinationException;
import dev.geminitools.internal.declaration.ToolDeclaration;
import dev.geminitools.internal.execution.CallLimits;
import dev.geminitools.internal.execution.LoopRound;
import dev.geminitools.internal.execution.RequestState;
import dev.geminitools.internal.options.GeminiOptions;
import dev.geminitools.internal.plan.GeminiPrompt;
import dev.geminitools.internal.plan.OutputPlanner;
import dev.geminitools.internal.support.PrivateMembers;
import dev.geminitools.internal.transport.Cancellation;
import dev.geminitools.internal.transport.Workers;
import dev.geminitools.internal.wire.SpringAiMapping;
import dev.geminitools.output.OutputMode;
import dev.geminitools.schema.ProcessedSchema;
import dev.geminitools.transport.GeminiClients;

/**
 * Spring AI's Gemini chat model, with tools and typed answers that work. Schemas go out
 * as standard JSON Schema, turns are replayed exactly, calls and answers are checked, and
 * every failure is a {@link TransientAiException} or a {@link NonTransientAiException}.
 *
 * @since 0.1.0
 */
public class GeminiChatModel extends GoogleGenAiChatModel {

	private static final ChatModelObservationConvention DEFAULT_CONVENTION = new DefaultChatModelObservationConvention();

	private final ModelComponents components;

	private final RequestState requests = RequestState.forModel();

	private final AtomicBoolean warnedOfFreshOptions = new AtomicBoolean();

	private final ObservationRegistry observationRegistry;

	private final Executor streamExecutor;

	private volatile @Nullable ChatModelObservationConvention observationConvention;

	GeminiChatModel(GeminiChatModelBuilder settings) {
		super(settings.client, settings.options, ToolCallingManager.builder().build(),
				RetryUtils.DEFAULT_RETRY_TEMPLATE, settings.observationRegistry);
		PrivateMembers.verify();
		CallLimits.probe();
		this.components = ModelComponents.of(settings,
				GeminiOptions.configured(settings.options, settings.chosenOptions, this.requests),
				new SpringAiMapping(this));
		this.observationRegistry = settings.observationRegistry;
		this.streamExecutor = (settings.streamExecutor != null) ? settings.streamExecutor
				: Workers.lightest("gemini-stream-");
	}

	/**
	 * Start building a model.
	 * @param client the SDK's client, best made with {@link GeminiClients}
	 * @return a builder
	 */
	public static GeminiChatModelBuilder builder(Client client) {
		return new GeminiChatModelBuilder(client);
	}

	/**
	 * Hide the inherited builder, which makes Spring AI's model and not this one.
	 * @return never
	 * @deprecated since 0.1.0 in favor of {@link #builder(Client)}
	 */
	@Deprecated(since = "0.1.0")
	@SuppressWarnings("DoNotCallSuggester")
	public static GoogleGenAiChatModel.Builder builder() {
		throw new UnsupportedOperationException(
				"Use GeminiChatModel.builder(Client): the inherited builder() makes Spring AI's GoogleGenAiChatModel.");
	}

	/**
	 * Return the configured options. Build a request's own from them, with
	 * {@code mutate()}: whichever manager gets those runs the tools as the starter does.
	 * @return the options
	 */
	@Override
	public GoogleGenAiChatOptions getOptions() {
		return this.components.options();
	}

	@Override
	public ChatResponse call(Prompt prompt) {
		LoopRound round = enter(prompt, false);
		try {
			GeminiPrompt request = this.components.promptOf(round);
			ChatModelObservationContext context = context(request, false);
			return observation(context).observe(() -> {
				RoundResponses responses = this.components.newResponses(round, request, false);
				ReplyDelivery delivery = new CallDelivery(this.components.transport().get(), responses,
						Cancellation.never());
				return new Round(this.components, request, responses, delivery).run(context);
			});
		}
		catch (RuntimeException | Error ex) {
			throw round.loop().failure(ex);
		}
	}

	@Override
	public Flux<ChatResponse> stream(Prompt prompt) {
		return Flux.create((sink) -> {
			if (sink.isCancelled()) {
				return;
			}
			LoopRound round = enter(prompt, true);
			try {
				GeminiPrompt request = this.components.promptOf(round);
				ChatModelObservationContext context = context(request, true);
				new StreamedRound(sink, round, observation(context), context).start(this.components, request,
						this.streamExecutor);
			}
			catch (RuntimeException | Error ex) {
				sink.error(round.loop().failure(ex));
			}
		});
	}

	private LoopRound enter(Prompt prompt, boolean streamed) {
		return new LoopRound(prompt, this.requests, streamed, this.components.validateArguments(),
				this.warnedOfFreshOptions);
	}

	private ToolCallback adopt(ToolCallback tool) {
		return this.requests.execution().javaTools().adopt(tool, false);
	}

	@Override
	public void setObservationConvention(ChatModelObservationConvention observationConvention) {
		super.setObservationConvention(observationConvention);
		this.observationConvention = observationConvention;
	}

	/**
	 * Return the flags of the configured model.
	 * @return its flags, overrides included
	 */
	public GeminiCapabilities getCapabilities() {
		return getCapabilities(Objects.requireNonNull(getOptions().getModel()));
	}

	/**
	 * Return the flags of a model on this model's backend.
	 * @param model the name of any model
	 * @return its flags, overrides included
	 */
	public GeminiCapabilities getCapabilities(String model) {
		return this.components.planner().capabilitiesOf(model);
	}

	/**
	 * Show a tool as Gemini sees it.
	 * @param tool a function tool
	 * @return its names, its schema as sent and the repairs
	 */
	public ToolDescription describe(ToolCallback tool) {
		ToolDeclaration declaration = this.components.planner().declare(adopt(tool), getCapabilities());
		return new ToolDescription(declaration.name(), declaration.wireName(), declaration.schema());
	}

	/**
	 * Return tools as Gemini has to see them in cached content, for requests with
	 * {@code gemini-tools.tools-in-cache}: repaired, aliased, and with the configured
	 * built-in tools.
	 * @param tools the function tools and built-in tools that those requests will offer
	 * @return the value for the SDK's {@code CreateCachedContentConfig.tools}
	 */
	public List<Tool> toolsForCache(List<? extends ToolCallback> tools) {
		GoogleGenAiChatOptions options = getOptions().mutate().toolCallbacks(List.<ToolCallback>copyOf(tools)).build();
		return this.components.planner()
			.toolsForCache(GeminiPrompt.of(new Prompt(List.of(), options), this.components.options(), this::adopt));
	}

	/**
	 * Return what Gemini's refusals have taught this model.
	 * @return the repairs that requests now get in advance
	 */
	public List<LearnedRepair> getLearnedRepairs() {
		return this.components.planner().learnedRepairs();
	}

	/**
	 * Check, without a request, that the configured options and built-in tools can be
	 * combined with an output mode.
	 * @param mode the mode of typed answers
	 * @param withFunctions whether function tools are offered besides those in the
	 * options
	 * @throws GeminiCombinationException if they cannot
	 */
	public void checkCombination(OutputMode mode, boolean withFunctions) {
		GeminiPrompt prompt = GeminiPrompt.of(new Prompt(List.of()), this.components.options(), this::adopt);
		boolean functions = withFunctions || !CollectionUtils.isEmpty(prompt.options().getToolCallbacks());
		this.components.planner()
			.combination(prompt, functions)
			.check(OutputPlanner.asksForNativeOutput(getOptions()) ? OutputMode.NATIVE : mode);
	}

	private static ChatModelObservationContext context(GeminiPrompt request, boolean streaming) {
		return ChatModelObservationContext.builder()
			.prompt(request.prompt())
			.provider(GoogleGenAiConstants.PROVIDER_NAME)
			.streaming(streaming)
			.build();
	}

	private Observation observation(ChatModelObservationContext context) {
		return ChatModelObservationDocumentation.CHAT_MODEL_OPERATION.observation(this.observationConvention,
				DEFAULT_CONVENTION, () -> context, this.observationRegistry);
	}

	/**
	 * A tool as Gemini sees it.
	 *
	 * @param name the tool's own name
	 * @param wireName the name that Gemini is given
	 * @param schema the schema as sent, and its repairs
	 */
	public record ToolDescription(String name, String wireName, ProcessedSchema schema) {
	}

}
