/**
 * A support desk with events, parallel tools, approvals and stored conversations.
 */
@NullMarked
package dev.geminitools.samples.desk;

import org.jspecify.annotations.NullMarked;
