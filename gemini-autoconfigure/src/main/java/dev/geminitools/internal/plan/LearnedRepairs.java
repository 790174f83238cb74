package dev.geminitools.internal.plan;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

import dev.geminitools.capability.LearnedRepair;

/**
 * The repairs that have cured a refusal, by model and by schema, so that later rounds get
 * them in advance. They are bounded and kept in memory; a forgotten one costs one more
 * refusal.
 */
final class LearnedRepairs {

	private static final Log logger = LogFactory.getLog(LearnedRepairs.class);

	private static final int MAX_MODELS = 256;

	private static final int MAX_SCHEMA_CHARACTERS = 4 << 20;

	private final Cache<String, Map<RefusalRepair, LearnedRepair>> models = CacheBuilder.newBuilder()
		.maximumSize(MAX_MODELS)
		.build();

	private final Cache<String, LearnedRepair> schemas = CacheBuilder.newBuilder()
		.concurrencyLevel(1)
		.maximumWeight(MAX_SCHEMA_CHARACTERS)
		.weigher((String schema, LearnedRepair learned) -> schema.length() + learned.toString().length())
		.build();

	void learn(RefusalRepair repair, String model) {
		LearnedRepair learned = repair.learnedFor("model '" + model + "'", model);
		Map<RefusalRepair, LearnedRepair> known = this.models.asMap()
			.computeIfAbsent(model, (key) -> new ConcurrentHashMap<>());
		if (known.putIfAbsent(repair, learned) == null) {
			log(learned);
		}
	}

	void learnTooComplex(String schema, String owner, String model) {
		LearnedRepair learned = RefusalRepair.SCHEMA_BOUNDS.learnedFor("the schema of " + owner, model);
		if (this.schemas.asMap().putIfAbsent(schema, learned) == null) {
			log(learned);
		}
	}

	private static void log(LearnedRepair learned) {
		logger.warn("Gemini refused a request, and took it once repaired. From now on, for " + learned.subject() + ": "
				+ learned.repair() + ". To make this permanent, add " + learned.setting() + " to gemini-tools.models.");
	}

	Set<RefusalRepair> about(String model) {
		Map<RefusalRepair, LearnedRepair> known = this.models.getIfPresent(model);
		return (known != null) ? known.keySet() : Set.of();
	}

	boolean knowsSchemas() {
		return this.schemas.size() > 0;
	}

	boolean isTooComplex(String schema) {
		return this.schemas.getIfPresent(schema) != null;
	}

	List<LearnedRepair> all() {
		return Stream
			.concat(this.models.asMap().values().stream().flatMap((known) -> known.values().stream()),
					this.schemas.asMap().values().stream())
			.sorted(Comparator.comparing(LearnedRepair::subject).thenComparing(LearnedRepair::repair))
			.toList();
	}

}
