/**
 * The advisors that carry a ChatClient's settings to the model.
 */
@NullMarked
package dev.geminitools.internal.advisor;

import org.jspecify.annotations.NullMarked;
