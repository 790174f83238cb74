/**
 * Everything that needs Spring AI 2.1. On 2.0 none of it is loaded.
 */
@NullMarked
package dev.geminitools.internal.springai21;

import org.jspecify.annotations.NullMarked;
