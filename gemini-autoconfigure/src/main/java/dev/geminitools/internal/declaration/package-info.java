/**
 * Turns tools into declarations and wire names.
 */
@NullMarked
package dev.geminitools.internal.declaration;

import org.jspecify.annotations.NullMarked;
