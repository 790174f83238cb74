/**
 * The application that runs the recipes of the manual.
 */
@NullMarked
package dev.geminitools.samples.recipes;

import org.jspecify.annotations.NullMarked;
