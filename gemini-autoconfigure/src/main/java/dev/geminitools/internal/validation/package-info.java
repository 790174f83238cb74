/**
 * Checks a value against a schema: the verdict, mending and messages.
 */
@NullMarked
package dev.geminitools.internal.validation;

import org.jspecify.annotations.NullMarked;
