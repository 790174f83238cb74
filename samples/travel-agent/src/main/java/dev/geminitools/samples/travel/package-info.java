/**
 * A travel agent with tool beans, Google Search and a typed itinerary.
 */
@NullMarked
package dev.geminitools.samples.travel;

import org.jspecify.annotations.NullMarked;
