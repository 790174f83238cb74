package dev.geminitools.internal.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.retry.NonTransientAiException;
import tools.jackson.databind.JsonNode;

import dev.geminitools.error.GeminiApiException;
import dev.geminitools.error.GeminiHttpError;
import dev.geminitools.internal.history.ModelTurn;
import dev.geminitools.internal.support.GeminiMeters;

/**
 * The state of one round between its attempts: the current {@link RequestPlan}, the
 * corrections so far, and the fallback models that are left. A repair, a correction or a
 * fallback changes it for the next attempt.
 */
public final class RoundState {

	private static final Log logger = LogFactory.getLog(RoundState.class);

	private static final Pattern UNSUPPORTED_OPTION = Pattern.compile("not (supported|enabled)");

	private final RequestPlanner planner;

	private final GeminiMeters meters;

	private final Deque<String> fallbacks;

	private final List<JsonNode> corrections = new ArrayList<>();

	private GeminiPrompt prompt;

	private RequestPlan plan;

	private AppliedRepairs repairs = new AppliedRepairs();

	private boolean callsForbidden;

	// The 429 or 503 that led to the current fallback model. Null before any fallback,
	// and once Gemini has accepted an attempt.
	private @Nullable GeminiHttpError overload;

	public RoundState(RequestPlanner planner, GeminiPrompt prompt, List<AssistantMessage> earlierRounds,
			GeminiMeters meters) {
		this.planner = planner;
		this.meters = meters;
		this.fallbacks = planner.fallbacksOf(prompt);
		this.prompt = this.fallbacks.isEmpty() ? prompt : onModelOfLastCalls(prompt, earlierRounds);
		try {
			this.plan = plan(Set.of());
		}
		catch (NonTransientAiException ex) {
			meters.refused(ex);
			throw ex;
		}
	}

	// If a fallback model made the turn's latest calls, this round starts on that model,
	// because no other can read their thought signatures.
	private GeminiPrompt onModelOfLastCalls(GeminiPrompt prompt, List<AssistantMessage> earlierRounds) {
		String origin = earlierRounds.stream()
			.filter(AssistantMessage::hasToolCalls)
			.reduce((earlier, later) -> later)
			.map(ModelTurn::from)
			.map(ModelTurn::origin)
			.orElse(null);
		for (String model : List.copyOf(this.fallbacks)) {
			if (ModelTurn.originOf(this.planner.capabilitiesOf(model)).equals(origin)) {
				while (this.fallbacks.contains(model)) {
					this.fallbacks.remove();
				}
				return prompt.forModel(model);
			}
		}
		return prompt;
	}

	private RequestPlan plan(Set<RefusalRepair> repairs) {
		RequestPlan plan = this.planner.plan(this.prompt, repairs);
		return this.callsForbidden ? plan.withoutCalls() : plan;
	}

	public RequestPlan plan() {
		return this.plan;
	}

	public List<JsonNode> corrections() {
		return Collections.unmodifiableList(this.corrections);
	}

	public void correct(List<JsonNode> feedback) {
		this.corrections.addAll(feedback);
	}

	public void forbidCalls() {
		this.callsForbidden = true;
		this.plan = this.plan.withoutCalls();
	}

	// Applies the first repair that fits the refusal. True when there is another attempt
	// to make.
	public boolean repair(GeminiHttpError refusal) {
		List<RefusalRepair> candidates = (BareRefusal.is(refusal) && bareRefusal().suspectsBounds())
				? List.of(RefusalRepair.SCHEMA_BOUNDS) : RefusalRepair.askedForBy(refusal);
		return candidates.stream().anyMatch(this::repair);
	}

	public GeminiApiException explain(GeminiApiException refusal, boolean isHop) {
		GeminiApiException explained = BareRefusal.is(refusal.getError())
				? bareRefusal().explain(refusal, describeNewContents(isHop)) : SchemaBlame.assign(refusal, this.plan);
		explained.initRequest(refusal.getRequest());
		return explained;
	}

	private String describeNewContents(boolean isHop) {
		if (isHop) {
			return "the token that continues a long answer";
		}
		return this.corrections.isEmpty() ? this.prompt.describeNewMessages()
				: "the reply that was sent back with a correction";
	}

	private BareRefusal bareRefusal() {
		return new BareRefusal(this.plan, this.planner.accepted().changedOptions(this.plan));
	}

	// True when the repair has changed the plan, so that another attempt is worth making.
	public boolean repair(RefusalRepair repair) {
		RequestPlan repaired = this.repairs.apply(repair, this.plan, this.corrections, this::plan);
		if (repaired != null) {
			this.plan = repaired;
			this.meters.repaired(repair);
		}
		return repaired != null;
	}

	public void accepted() {
		this.repairs.confirm(this.plan, this.planner.learned());
		this.planner.accepted().add(this.plan);
		this.overload = null;
	}

	// Whether this error sends the round to a fallback model, and a usable one is left.
	public boolean hasFallbackAfter(GeminiHttpError error) {
		// A fallback model that is retired (404) or lacks an option (400) is passed over
		// too, because no Capability predicts either.
		boolean unfit = this.overload != null && (error.statusCode() == 404
				|| (error.statusCode() == 400 && UNSUPPORTED_OPTION.matcher(error.reason()).find()));
		if (!unfit && !isOverload(error)) {
			return false;
		}
		while (!this.fallbacks.isEmpty() && !canServe(this.fallbacks.element())) {
			this.fallbacks.remove();
		}
		return !this.fallbacks.isEmpty();
	}

	private static boolean isOverload(GeminiHttpError error) {
		// A spending cap holds for every model of the project.
		return (error.statusCode() == 429 && !error.spendingCap()) || error.statusCode() == 503;
	}

	private boolean canServe(String model) {
		try {
			this.planner.plan(this.prompt.forModel(model), Set.of());
			return true;
		}
		catch (NonTransientAiException ex) {
			logger.info("The fallback model '" + model + "' is skipped. " + ex.getMessage());
			return false;
		}
	}

	public void fallBack(GeminiHttpError error) {
		String model = this.fallbacks.remove();
		logger.warn("Falling back from '" + this.plan.capabilities().model() + "' to '" + model + "'. "
				+ "Gemini answered HTTP " + error.statusCode() + ": " + error.reason());
		GeminiHttpError overload = isOverload(error) ? error : Objects.requireNonNull(this.overload);
		this.overload = overload;
		this.meters.fellBack(model, overload.statusCode() == 429);
		// The corrections hold replies of the previous model, whose signatures the new
		// one cannot read.
		this.corrections.clear();
		this.prompt = this.prompt.forModel(model);
		this.repairs = new AppliedRepairs();
		this.callsForbidden = false;
		this.plan = plan(Set.of());
	}

}
