/**
 * Reads a schema: turns whatever was written into the one well-formed schema it means.
 */
@NullMarked
package dev.geminitools.internal.schema;

import org.jspecify.annotations.NullMarked;
