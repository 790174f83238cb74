/**
 * What a tool returned or threw, as the model is to get it.
 */
@NullMarked
package dev.geminitools.internal.result;

import org.jspecify.annotations.NullMarked;
