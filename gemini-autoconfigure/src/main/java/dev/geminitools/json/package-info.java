/**
 * JSON that keeps its nulls and digits. Internal.
 */
@NullMarked
package dev.geminitools.json;

import org.jspecify.annotations.NullMarked;
