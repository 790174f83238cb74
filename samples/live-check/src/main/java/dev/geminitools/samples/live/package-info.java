/**
 * Compares {@code MockGeminiServer} with the real Gemini.
 */
@NullMarked
package dev.geminitools.samples.live;

import org.jspecify.annotations.NullMarked;
