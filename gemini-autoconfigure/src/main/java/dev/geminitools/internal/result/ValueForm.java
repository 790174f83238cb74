package dev.geminitools.internal.result;

/**
 * Writes a kind of value whose getters are not its content.
 */
@FunctionalInterface
interface ValueForm {

	void write(Object value, ValueOutput output) throws Exception;

}
