package dev.geminitools.schema;

import org.springframework.util.ClassUtils;
import tools.jackson.databind.node.ObjectNode;

/**
 * An application's own rewrite of the schemas that go to Gemini. Rules run in order and
 * before the built-in repairs, so what they produce is repaired too. They must be
 * thread-safe and give the same result for the same schema, because results are cached.
 *
 * @since 0.1.0
 */
@FunctionalInterface
public interface SchemaRule {

	/**
	 * Rewrite one subschema in place. Called for each subschema that is a JSON object,
	 * parents first, and never for data such as the value of {@code default}.
	 * @param schema the subschema, a private copy
	 * @param context where the subschema is, and where to report a change
	 */
	void apply(ObjectNode schema, Context context);

	/**
	 * Return the name under which this rule's changes are reported.
	 * @return the class's simple name by default, or {@code custom} for a lambda
	 */
	default String name() {
		return (getClass().isSynthetic() || getClass().isAnonymousClass()) ? "custom"
				: ClassUtils.getUserClass(this).getSimpleName();
	}

	/**
	 * The place at which a rule is being applied.
	 */
	interface Context {

		/**
		 * Return the JSON pointer of the subschema.
		 * @return the pointer, empty for the root
		 */
		String pointer();

		/**
		 * Return whether the schema describes a tool's arguments.
		 * @return {@code false} for an output schema
		 */
		boolean isToolSchema();

		/**
		 * Report a change that makes no further value valid.
		 * @param description what was changed
		 */
		void changed(String description);

		/**
		 * Report a change that may make further values valid. Keywords above the
		 * subschema that would then refuse a valid value, such as {@code oneOf} and
		 * {@code not}, are relaxed.
		 * @param description what was changed
		 */
		void loosened(String description);

	}

}
