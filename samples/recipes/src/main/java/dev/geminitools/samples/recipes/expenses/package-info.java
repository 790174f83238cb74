/**
 * An answer with a business rule.
 */
@NullMarked
package dev.geminitools.samples.recipes.expenses;

import org.jspecify.annotations.NullMarked;
