/**
 * What Gemini thought and its built-in tools found: read from a reply, and stored.
 */
@NullMarked
package dev.geminitools.internal.findings;

import org.jspecify.annotations.NullMarked;
