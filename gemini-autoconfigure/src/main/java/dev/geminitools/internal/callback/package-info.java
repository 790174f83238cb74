/**
 * Java methods and functions as Spring AI's tool callbacks.
 */
@NullMarked
package dev.geminitools.internal.callback;

import org.jspecify.annotations.NullMarked;
