/**
 * Finding out why a request failed.
 */
@NullMarked
package dev.geminitools.samples.recipes.failures;

import org.jspecify.annotations.NullMarked;
