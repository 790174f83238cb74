package dev.geminitools.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

import dev.geminitools.error.GeminiSchemaException;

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
		// Parsing again checks the limits, and separates a node that a rule put in twice.
		SchemaReader reader = new SchemaReader(
				this.rules.isEmpty() ? schema : SchemaDocuments.parse(SchemaDocuments.write(schema)));
		for (Location location : this.loosened) {
			SchemaNode node = reader.follow(reader.root(),
					Objects.requireNonNull(Pointers.segments(location.pointer())));
			if (node != null) {
				node.loosen(Loosening.EVALUATES_LESS);
			}
		}
		return new SchemaGraph(reader.root(), this.log);
	}

	private void visit(SchemaRule rule, JsonNode schema, Location location, int nesting) {
		if (!(schema instanceof ObjectNode object)) {
			return;
		}
		if (nesting > SchemaDocuments.MAX_NESTING) {
			throw new GeminiSchemaException("is nested past the limit of " + SchemaDocuments.MAX_NESTING
					+ " levels by the rule '" + rule.name() + "'");
		}
		rule.apply(object, new Visit(rule, location));
		object.forEachEntry((keyword, value) -> {
			Map<String, JsonNode> subschemas = Keywords.subschemas(keyword, value);
			if (subschemas != null) {
				int deeper = nesting + (Keywords.isSingle(keyword, value) ? 1 : 2);
				subschemas.forEach(
						(key, child) -> visit(rule, child, Keywords.locate(location, keyword, value, key), deeper));
			}
		});
	}

	private final class Visit implements SchemaRule.Context {

		private final SchemaRule rule;

		private final Location location;

		Visit(SchemaRule rule, Location location) {
			this.rule = rule;
			this.location = location;
		}

		@Override
		public String pointer() {
			return this.location.pointer();
		}

		@Override
		public boolean isToolSchema() {
			return UserRules.this.tool;
		}

		@Override
		public void changed(String description) {
			UserRules.this.log.add(this.rule.name(), this.location, description, false);
		}

		@Override
		public void loosened(String description) {
			UserRules.this.log.add(this.rule.name(), this.location, description, true);
			UserRules.this.loosened.add(this.location);
		}

	}

}
