/**
 * Auto-configuration.
 */
@NullMarked
package dev.geminitools.autoconfigure;

import org.jspecify.annotations.NullMarked;
