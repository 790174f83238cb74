package dev.geminitools.internal.schema;

import tools.jackson.databind.JsonNode;

/**
 * The draft that a schema declares, oldest first. One that declares none is 2020-12.
 */
public enum Dialect {

	DRAFT_4, DRAFT_6, DRAFT_7, DRAFT_2019, DRAFT_2020;

	static Dialect declaredBy(JsonNode declaration) {
		String uri = declaration.asString("");
		if (uri.contains("/draft-04/") || uri.contains("/draft-03/")) {
			return DRAFT_4;
		}
		if (uri.contains("/draft-06/")) {
			return DRAFT_6;
		}
		if (uri.contains("/draft-07/")) {
			return DRAFT_7;
		}
		return uri.contains("/2019-09/") ? DRAFT_2019 : DRAFT_2020;
	}

	String idKeyword() {
		return (this != DRAFT_4) ? "$id" : "id";
	}

	public boolean identifies(String keyword) {
		return Keywords.IDENTIFIERS.contains(keyword) || keyword.equals(idKeyword());
	}

	boolean ignoresReferenceSiblings() {
		return compareTo(DRAFT_2019) < 0;
	}

	boolean predates(String keyword) {
		Dialect first = switch (keyword) {
			case "const", "contains", "propertyNames" -> DRAFT_6;
			case "if", "then", "else" -> DRAFT_7;
			case "dependentRequired", "dependentSchemas", "minContains", "maxContains", "unevaluatedItems",
					"unevaluatedProperties", "$recursiveRef" ->
				DRAFT_2019;
			case "prefixItems", "$dynamicRef" -> DRAFT_2020;
			default -> DRAFT_4;
		};
		return compareTo(first) < 0;
	}

}
