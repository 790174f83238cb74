/**
 * Small helpers that several packages share, and types that stand in for those of Spring
 * AI 2.1.
 */
@NullMarked
package dev.geminitools.internal.support;

import org.jspecify.annotations.NullMarked;
