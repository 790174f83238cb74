/**
 * The decisions about one request, and their repair after a refusal.
 */
@NullMarked
package dev.geminitools.internal.plan;

import org.jspecify.annotations.NullMarked;
