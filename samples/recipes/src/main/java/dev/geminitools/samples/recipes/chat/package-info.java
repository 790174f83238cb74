/**
 * A chat on a page, and its memory after a blocked question.
 */
@NullMarked
package dev.geminitools.samples.recipes.chat;

import org.jspecify.annotations.NullMarked;
