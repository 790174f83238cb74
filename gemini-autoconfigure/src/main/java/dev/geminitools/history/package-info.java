/**
 * Spring AI's messages as Gemini's turns. Internal.
 */
@NullMarked
package dev.geminitools.history;

import org.jspecify.annotations.NullMarked;
