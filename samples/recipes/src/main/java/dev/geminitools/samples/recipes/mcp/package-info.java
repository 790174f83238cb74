/**
 * The tools of an MCP server.
 */
@NullMarked
package dev.geminitools.samples.recipes.mcp;

import org.jspecify.annotations.NullMarked;
