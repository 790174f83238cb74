/**
 * The model's options, which carry a request's choices and state on any client.
 */
@NullMarked
package dev.geminitools.internal.options;

import org.jspecify.annotations.NullMarked;
