/**
 * Repairs that make a JSON Schema acceptable to Gemini.
 */
@NullMarked
package dev.geminitools.schema;

import org.jspecify.annotations.NullMarked;
