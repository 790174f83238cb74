/**
 * Storing a paused turn, and handing it out once.
 */
@NullMarked
package dev.geminitools.internal.approval;

import org.jspecify.annotations.NullMarked;
