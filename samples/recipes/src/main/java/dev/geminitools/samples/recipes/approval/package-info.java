/**
 * An approval across two HTTP requests, on Spring AI 2.1.
 */
@NullMarked
package dev.geminitools.samples.recipes.approval;

import org.jspecify.annotations.NullMarked;
