/**
 * Checks finish reasons, calls and answers, and words what the model is told.
 */
@NullMarked
package dev.geminitools.internal.check;

import org.jspecify.annotations.NullMarked;
