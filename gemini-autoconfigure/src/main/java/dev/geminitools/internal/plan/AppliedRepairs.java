package dev.geminitools.internal.plan;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The {@link RefusalRepair repairs} that one round has tried on one model. Each is tried
 * once, and goes into {@link LearnedRepairs} only when Gemini has accepted a repaired
 * attempt.
 */
final class AppliedRepairs {

	private static final Log logger = LogFactory.getLog(AppliedRepairs.class);

	private final Set<RefusalRepair> applied = EnumSet.noneOf(RefusalRepair.class);

	private final Map<RefusalRepair, RequestPlan> unconfirmed = new EnumMap<>(RefusalRepair.class);

	// The repaired plan, or null when the repair has been tried or would change nothing.
	@Nullable RequestPlan apply(RefusalRepair repair, RequestPlan refused, List<JsonNode> corrections,
			Function<Set<RefusalRepair>, RequestPlan> planner) {
		if (!this.applied.add(repair)) {
			return null;
		}
		RequestPlan repaired = planner.apply(this.applied);
		if (repaired.sendsTheSameAs(refused, corrections)) {
			return null;
		}
		this.unconfirmed.put(repair, refused);
		return repaired;
	}

	void confirm(RequestPlan accepted, LearnedRepairs learned) {
		String model = accepted.capabilities().model();
		if (this.unconfirmed.containsKey(RefusalRepair.REFUSED_MEDIA)) {
			// "Unsupported mime type" triggers both repairs. RESULT_MEDIA did not cure
			// it, so it must not be learned for the model.
			this.unconfirmed.remove(RefusalRepair.RESULT_MEDIA);
		}
		this.unconfirmed.forEach((repair, refused) -> {
			switch (repair) {
				case INVALID_SIGNATURE -> logger.warn("Gemini refused a signature in the history, as it does with "
						+ "one of another backend. For this request: " + repair.description() + ".");
				case REFUSED_MEDIA ->
					logger.warn("Gemini refused the address or type of a tool's media. For this request: "
							+ repair.description() + ".");
				case SCHEMA_BOUNDS -> {
					Map<String, String> sent = accepted.schemas();
					refused.schemas().forEach((owner, schema) -> {
						if (!schema.equals(sent.get(owner))) {
							learned.learnTooComplex(schema, owner, model);
						}
					});
				}
				default -> learned.learn(repair, model);
			}
		});
		this.unconfirmed.clear();
	}

}
