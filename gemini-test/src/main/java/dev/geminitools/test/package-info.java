/**
 * A strict Gemini on loopback, for tests. In this package a request is always an HTTP
 * request, and a turn is one message, as in Gemini's API.
 */
@NullMarked
package dev.geminitools.test;

import org.jspecify.annotations.NullMarked;
