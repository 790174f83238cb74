package dev.geminitools.internal.schema;

/**
 * How far a subschema has been loosened, least first.
 */
public enum Loosening {

	NONE,

	/**
	 * It may accept more values.
	 */
	ACCEPTS_MORE,

	/**
	 * It may also leave properties or items to {@code unevaluatedProperties} and
	 * {@code unevaluatedItems} that it used to evaluate itself.
	 */
	EVALUATES_LESS

}
