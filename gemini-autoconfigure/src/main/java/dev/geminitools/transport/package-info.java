/**
 * Sending requests through the SDK: timeouts, retries and streams.
 */
@NullMarked
package dev.geminitools.transport;

import org.jspecify.annotations.NullMarked;
