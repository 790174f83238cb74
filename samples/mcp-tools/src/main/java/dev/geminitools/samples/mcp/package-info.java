/**
 * Spring AI's MCP client against a real server process.
 */
@NullMarked
package dev.geminitools.samples.mcp;

import org.jspecify.annotations.NullMarked;
