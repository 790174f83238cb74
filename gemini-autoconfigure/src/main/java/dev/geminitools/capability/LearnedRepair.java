package dev.geminitools.capability;

/**
 * A repair that made Gemini accept a request which it had refused, and that later
 * requests get in advance.
 *
 * @param subject the model or the schema that it applies to, in words
 * @param repair what is done, in words
 * @param setting the entry of {@code gemini-tools.models} that makes it permanent
 * @since 0.1.0
 */
public record LearnedRepair(String subject, String repair, String setting) {

}
