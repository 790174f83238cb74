package dev.geminitools.internal.plan;

import java.util.Deque;
import java.util.List;
import java.util.Set;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.ai.retry.NonTransientAiException;

import dev.geminitools.error.GeminiTransientApiException;
import dev.geminitools.internal.history.ModelTurn;
import dev.geminitools.internal.support.GeminiMeters;

/**
 * The plan of one round, as refusals, overload and corrections change it.
 */
public final class Planning {

	private static final Log logger = LogFactory.getLog(Planning.class);

	private final RequestPlanner planner;

	private final GeminiMeters meters;

	private final Deque<String> fallbacks;

	private GeminiPrompt prompt;

	private RequestPlan plan;

	private Repairs repairs = new Repairs();

	private boolean callsForbidden;

	public Planning(RequestPlanner planner, GeminiPrompt prompt, GeminiMeters meters) {
		this.planner = planner;
		this.meters = meters;
		this.fallbacks = planner.fallbacksOf(prompt);
		this.prompt = resumed(prompt);
		try {
			this.plan = plan(Set.of());
		}
		catch (NonTransientAiException ex) {
			meters.refused(ex);
			throw ex;
		}
	}

	// Only the model that made a tool loop's calls can read their signatures.
	private GeminiPrompt resumed(GeminiPrompt prompt) {
		String origin = this.fallbacks.isEmpty() ? null : prompt.originOfLastCalls();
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

	private RequestPlan plan(Set<Repair> repairs) {
		RequestPlan plan = this.planner.plan(this.prompt, repairs);
		return this.callsForbidden ? plan.withoutCalls() : plan;
	}

	public RequestPlan plan() {
		return this.plan;
	}

	public void forbidCalls() {
		this.callsForbidden = true;
		this.plan = this.plan.withoutCalls();
	}

	// True when there is another request to try.
	public boolean repair(Repair repair) {
		RequestPlan repaired = this.repairs.apply(repair, this.plan, this::plan);
		if (repaired != null) {
			this.plan = repaired;
			this.meters.repaired(repair.tag());
		}
		return repaired != null;
	}

	public void accepted() {
		this.repairs.confirm(this.plan, this.planner.lessons());
	}

	public boolean hasFallback() {
		this.fallbacks.removeIf((model) -> !canServe(model));
		return !this.fallbacks.isEmpty();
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

	public void fallBack(GeminiTransientApiException overload) {
		String model = this.fallbacks.remove();
		logger.warn("Falling back from '" + this.plan.capabilities().model() + "' to '" + model + "'. "
				+ overload.getMessage());
		this.meters.fellBack(model, overload.getError().statusCode() == 429);
		this.prompt = this.prompt.forModel(model);
		this.repairs = new Repairs();
		this.callsForbidden = false;
		this.plan = plan(Set.of());
	}

}
