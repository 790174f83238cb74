package dev.geminitools.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.error.GeminiSchemaException;
import dev.geminitools.internal.schema.Keywords;
import dev.geminitools.internal.schema.Location;
import dev.geminitools.internal.schema.Loosening;
import dev.geminitools.internal.schema.RepairLog;
import dev.geminitools.internal.schema.SchemaGraph;
import dev.geminitools.internal.schema.SchemaLinker;
import dev.geminitools.internal.schema.SchemaNode;
import dev.geminitools.internal.schema.SchemaText;

/**
 * Applies an application's rules to one schema.
 */
final class UserRules {

	private final List<SchemaRule> rules;

	private final boolean tool;

	private final RepairLog log;

	private final List<Location> loosened = new ArrayList<>();

	UserRules(List<SchemaRule> rules, boolean tool, RepairLog log) {
		this.rules = rules;
		this.tool = tool;
		this.log = log;
	}

	SchemaGraph applyTo(JsonNode schema) {
		this.rules.forEach((rule) -> visit(rule, schema, Location.ROOT, 1));
		// Parsing the rules' result again checks the size limits, and makes two nodes of
		// a JsonNode that a rule has put in two places.
		SchemaLinker linker = new SchemaLinker(
				this.rules.isEmpty() ? schema : SchemaText.parse(SchemaText.write(schema)));
		for (Location location : this.loosened) {
			SchemaNode node = linker.at(linker.root(), location.pointer());
			if (node != null) {
				node.loosen(Loosening.EVALUATES_LESS);
			}
		}
		return new SchemaGraph(linker, this.log);
	}

	private void visit(SchemaRule rule, JsonNode schema, Location location, int nesting) {
		if (!(schema instanceof ObjectNode object)) {
			return;
		}
		if (nesting > SchemaText.MAX_NESTING) {
			throw new GeminiSchemaException("is nested past the limit of " + SchemaText.MAX_NESTING
					+ " levels by the rule '" + rule.name() + "'");
		}
		rule.apply(object, new Visit(this, rule, location));
		object.forEachEntry((keyword, value) -> {
			Map<String, JsonNode> subschemas = Keywords.subschemas(keyword, value);
			if (subschemas != null) {
				int deeper = nesting + (Keywords.isSingle(keyword, value) ? 1 : 2);
				subschemas.forEach(
						(key, child) -> visit(rule, child, Keywords.locate(location, keyword, value, key), deeper));
			}
		});
	}

	private record Visit(UserRules rules, SchemaRule rule, Location location) implements SchemaRule.Context {

		@Override
		public String pointer() {
			return this.location.pointer();
		}

		@Override
		public boolean isToolSchema() {
			return this.rules.tool;
		}

		@Override
		public void changed(String description) {
			this.rules.log.add(this.rule.name(), this.location, description, false);
		}

		@Override
		public void loosened(String description) {
			this.rules.log.add(this.rule.name(), this.location, description, true);
			this.rules.loosened.add(this.location);
		}

	}

}
