package dev.geminitools.types;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.springframework.ai.tool.annotation.Tool;

/**
 * An answer and a tool for {@link ClassLoaderTests}, which loads this class a second
 * time.
 */
public class Reloaded {

	@Max(5)
	public int stars;

	@Tool
	public static int file(Reloaded form, @Min(1) int copies) {
		return form.stars * copies;
	}

}
