/**
 * Turns that wait for a person's decision, and where they are kept.
 */
@NullMarked
package dev.geminitools.approval;

import org.jspecify.annotations.NullMarked;
