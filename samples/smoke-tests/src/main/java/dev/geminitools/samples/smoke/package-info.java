/**
 * A WebFlux application that tries the starter among its neighbours.
 */
@NullMarked
package dev.geminitools.samples.smoke;

import org.jspecify.annotations.NullMarked;
