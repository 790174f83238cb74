/**
 * The exceptions that the Gemini chat model throws.
 */
@NullMarked
package dev.geminitools.error;

import org.jspecify.annotations.NullMarked;
