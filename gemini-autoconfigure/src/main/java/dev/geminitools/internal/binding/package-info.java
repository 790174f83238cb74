/**
 * Describes Java types as schemas, and binds JSON to them.
 */
@NullMarked
package dev.geminitools.internal.binding;

import org.jspecify.annotations.NullMarked;
