/**
 * JSON, caches and meters.
 */
@NullMarked
package dev.geminitools.internal.support;

import org.jspecify.annotations.NullMarked;
