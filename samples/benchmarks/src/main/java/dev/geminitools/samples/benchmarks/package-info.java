/**
 * JMH benchmarks and load runs, all on loopback.
 */
@NullMarked
package dev.geminitools.samples.benchmarks;

import org.jspecify.annotations.NullMarked;
