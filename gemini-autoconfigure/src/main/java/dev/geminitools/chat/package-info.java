/**
 * The chat model: plan, send, read, check.
 */
@NullMarked
package dev.geminitools.chat;

import org.jspecify.annotations.NullMarked;
