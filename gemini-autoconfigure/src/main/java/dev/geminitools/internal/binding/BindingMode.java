package dev.geminitools.internal.binding;

/**
 * How arguments are bound and failures reported where the schema leaves a choice. Code
 * that was written for Spring AI's binder may cast an untyped decimal to {@code Double},
 * or catch its own checked exception.
 */
public enum BindingMode {

	/**
	 * For tool beans. Untyped decimals keep all their digits, and the model hears of
	 * every failure.
	 */
	BEAN,

	/**
	 * For passed objects and answers. Untyped decimals are doubles unless that would
	 * change them, an unchecked value gets Spring AI's coercions, and a failure keeps its
	 * type.
	 */
	SPRING_AI

}
