/**
 * Extraction in bulk.
 */
@NullMarked
package dev.geminitools.samples.recipes.invoices;

import org.jspecify.annotations.NullMarked;
