/**
 * The request and the reply as data, and Spring AI's mapping of options.
 */
@NullMarked
package dev.geminitools.internal.wire;

import org.jspecify.annotations.NullMarked;
