/**
 * Tools: finding, naming and declaring them, and checking their calls.
 */
@NullMarked
package dev.geminitools.tool;

import org.jspecify.annotations.NullMarked;
