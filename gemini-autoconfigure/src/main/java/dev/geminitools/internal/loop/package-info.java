/**
 * The advisors that the starter puts around Spring AI's tool loop.
 */
@NullMarked
package dev.geminitools.internal.loop;

import org.jspecify.annotations.NullMarked;
