/**
 * Runs the tools of a turn, through Spring AI's manager and advisor.
 */
@NullMarked
package dev.geminitools.internal.execution;

import org.jspecify.annotations.NullMarked;
