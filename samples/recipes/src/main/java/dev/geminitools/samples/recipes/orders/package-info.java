/**
 * Tools over Spring Data JPA and Spring Security.
 */
@NullMarked
package dev.geminitools.samples.recipes.orders;

import org.jspecify.annotations.NullMarked;
