/**
 * What a {@code ChatClient} adds to its requests for Gemini.
 */
@NullMarked
package dev.geminitools.advisor;

import org.jspecify.annotations.NullMarked;
