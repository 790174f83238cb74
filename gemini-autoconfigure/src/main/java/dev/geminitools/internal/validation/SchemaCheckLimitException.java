package dev.geminitools.internal.validation;

/**
 * Abandons a validation that one rule made too costly. Neither "valid" nor "invalid" is a
 * safe guess under {@code not} or {@code oneOf}, so the value is checked again without
 * the rule.
 */
final class SchemaCheckLimitException extends RuntimeException {

	static final String UNEVALUATED = "unevaluatedProperties or unevaluatedItems";

	private static final long serialVersionUID = 1L;

	private final String rule;

	SchemaCheckLimitException(String rule) {
		super(rule, null, false, false);
		this.rule = rule;
	}

	String rule() {
		return this.rule;
	}

}
