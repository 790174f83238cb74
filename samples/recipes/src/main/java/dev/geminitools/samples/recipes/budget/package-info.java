/**
 * A budget for each user.
 */
@NullMarked
package dev.geminitools.samples.recipes.budget;

import org.jspecify.annotations.NullMarked;
