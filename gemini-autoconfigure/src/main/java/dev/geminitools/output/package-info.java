/**
 * How a typed answer is obtained, and what may be combined with it.
 */
@NullMarked
package dev.geminitools.output;

import org.jspecify.annotations.NullMarked;
