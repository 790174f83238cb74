/**
 * What each Gemini model can combine.
 */
@NullMarked
package dev.geminitools.capability;

import org.jspecify.annotations.NullMarked;
