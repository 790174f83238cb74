/**
 * One stream of what the agent is doing, for an application to show.
 */
@NullMarked
package dev.geminitools.event;

import org.jspecify.annotations.NullMarked;
