/**
 * Attempts, streams, timeouts and retries.
 */
@NullMarked
package dev.geminitools.internal.transport;

import org.jspecify.annotations.NullMarked;
