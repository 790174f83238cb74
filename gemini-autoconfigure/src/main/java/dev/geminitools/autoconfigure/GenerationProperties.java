package dev.geminitools.autoconfigure;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.ThinkingConfig;
import org.jspecify.annotations.Nullable;

/**
 * The {@code gemini-tools.generation} settings: options that Spring AI lacks.
 *
 * @since 0.1.0
 */
public class GenerationProperties {

	/**
	 * Seed for sampling, which makes answers more repeatable. Random by default.
	 */
	private @Nullable Integer seed;

	/**
	 * Detail in which images, videos and PDFs are read. The model's own by default.
	 */
	private @Nullable MediaResolution mediaResolution;

	/**
	 * Kinds of content that the model may answer with. The model's own by default.
	 */
	private List<Modality> responseModalities = new ArrayList<>();

	/**
	 * Thinking level, in place of Spring AI's setting, which lacks xhigh. The model's own
	 * by default.
	 */
	private @Nullable ThinkingLevel thinkingLevel;

	public @Nullable Integer getSeed() {
		return this.seed;
	}

	public void setSeed(@Nullable Integer seed) {
		this.seed = seed;
	}

	public @Nullable MediaResolution getMediaResolution() {
		return this.mediaResolution;
	}

	public void setMediaResolution(@Nullable MediaResolution mediaResolution) {
		this.mediaResolution = mediaResolution;
	}

	public List<Modality> getResponseModalities() {
		return this.responseModalities;
	}

	public void setResponseModalities(List<Modality> responseModalities) {
		this.responseModalities = responseModalities;
	}

	public @Nullable ThinkingLevel getThinkingLevel() {
		return this.thinkingLevel;
	}

	public void setThinkingLevel(@Nullable ThinkingLevel thinkingLevel) {
		this.thinkingLevel = thinkingLevel;
	}

	boolean isEmpty() {
		return this.seed == null && this.mediaResolution == null && this.responseModalities.isEmpty()
				&& this.thinkingLevel == null;
	}

	void applyTo(GenerateContentConfig.Builder config) {
		if (this.seed != null) {
			config.seed(this.seed);
		}
		if (this.mediaResolution != null) {
			config.mediaResolution("MEDIA_RESOLUTION_" + this.mediaResolution);
		}
		if (!this.responseModalities.isEmpty()) {
			// A trailing comma in response-modalities binds a null element.
			config.responseModalities(
					this.responseModalities.stream().filter(Objects::nonNull).distinct().map(Modality::name).toList());
		}
		if (this.thinkingLevel != null) {
			ThinkingConfig requested = config.build()
				.thinkingConfig()
				.orElseGet(() -> ThinkingConfig.builder().build());
			if (requested.thinkingLevel().isEmpty() && requested.thinkingBudget().isEmpty()) {
				config.thinkingConfig(requested.toBuilder().thinkingLevel(this.thinkingLevel.name()));
			}
		}
	}

	/**
	 * How many tokens an image, a frame or a page may take.
	 */
	public enum MediaResolution {

		/**
		 * The fewest.
		 */
		LOW,

		/**
		 * Enough for most documents.
		 */
		MEDIUM,

		/**
		 * Enough for small print.
		 */
		HIGH

	}

	/**
	 * A kind of content in an answer.
	 */
	public enum Modality {

		/**
		 * Text.
		 */
		TEXT,

		/**
		 * Images.
		 */
		IMAGE,

		/**
		 * Speech.
		 */
		AUDIO

	}

	/**
	 * How much the model thinks before it answers.
	 */
	public enum ThinkingLevel {

		/**
		 * Hardly at all. Not every model has it.
		 */
		MINIMAL,

		/**
		 * Briefly.
		 */
		LOW,

		/**
		 * Moderately.
		 */
		MEDIUM,

		/**
		 * At length.
		 */
		HIGH,

		/**
		 * As long as it can. Not every model has it.
		 */
		XHIGH

	}

}
