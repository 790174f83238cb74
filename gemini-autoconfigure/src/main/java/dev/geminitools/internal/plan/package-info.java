/**
 * The plan of each attempt, and its repair after a refusal.
 */
@NullMarked
package dev.geminitools.internal.plan;

import org.jspecify.annotations.NullMarked;
