/**
 * A strict Gemini on loopback, for tests.
 */
@NullMarked
package dev.geminitools.test;

import org.jspecify.annotations.NullMarked;
