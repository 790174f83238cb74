/**
 * Turns messages into turns and back.
 */
@NullMarked
package dev.geminitools.internal.history;

import org.jspecify.annotations.NullMarked;
