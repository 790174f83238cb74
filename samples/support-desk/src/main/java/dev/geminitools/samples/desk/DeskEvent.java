package dev.geminitools.samples.desk;

import java.util.Base64;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.springframework.ai.content.Media;

/**
 * What the page shows besides the starter's events. A turn begins with {@link Asked} or
 * {@link Decided}, and ends with {@link Done}, {@link Stopped} or the starter's
 * {@code Failed}.
 */
sealed interface DeskEvent {

	@JsonProperty
	default String kind() {
		return getClass().getSimpleName();
	}

	record Asked(String text) implements DeskEvent {

	}

	record Decided(boolean approved) implements DeskEvent {

	}

	record Picture(String url) implements DeskEvent {

		static Picture of(Media image) {
			return new Picture("data:%s;base64,%s".formatted(image.getMimeType(),
					Base64.getEncoder().encodeToString(image.getDataAsByteArray())));
		}

	}

	record Problem(String message) implements DeskEvent {

	}

	record Done() implements DeskEvent {

	}

	record Stopped() implements DeskEvent {

	}

}
