package dev.geminitools.event;

import java.time.Duration;
import java.util.List;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonProperty.Access;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.metadata.Usage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.content.Media;
import tools.jackson.databind.JsonNode;

import dev.geminitools.chat.GeminiResponse;
import dev.geminitools.internal.approval.PausedTurns;

/**
 * Something that happened on the way to an answer. Each event serializes with a plain
 * Jackson mapper, with its {@link #kind()} and without signatures or media. What a tool
 * took and gave, and the reason of a correction, are in that JSON only
 * {@link #withDetails(String...) on request}.
 *
 * @since 0.1.0
 * @see GeminiEvents
 */
@JsonPropertyOrder("kind")
public sealed interface GeminiEvent {

	/**
	 * Return the name of the event's record, for those who read it as JSON.
	 * @return the name, such as {@code ToolStarted}
	 */
	@JsonProperty
	default String kind() {
		return getClass().getSimpleName();
	}

	/**
	 * Return a value whose JSON is this event's with a tool's arguments, result and
	 * error, for a reader who may see those.
	 * @param tools the names of the tools to show. Without any, all tools are shown, and
	 * so is the reason of a {@link Correction}, which can quote any tool's arguments
	 * @return the value to serialize, which is this event if there is nothing to add
	 */
	default Object withDetails(String... tools) {
		return EventDetails.of(this, List.of(tools));
	}

	/**
	 * A piece of a thought summary, which {@code include-thoughts} switches on.
	 *
	 * @param text the piece, never empty
	 */
	record Thought(String text) implements GeminiEvent {

	}

	/**
	 * A piece of what the model says, other than a typed answer.
	 *
	 * @param text the piece, never empty
	 */
	record Text(String text) implements GeminiEvent {

	}

	/**
	 * A tool is about to run.
	 *
	 * @param id the id of the call
	 * @param name the tool's own name
	 * @param arguments the checked arguments
	 */
	record ToolStarted(String id, String name,
			@JsonProperty(access = Access.WRITE_ONLY) JsonNode arguments) implements GeminiEvent {

	}

	/**
	 * A tool has ended, with either a result or an error.
	 *
	 * @param id the id of the call
	 * @param name the tool's own name
	 * @param result the text that the model is given
	 * @param error what the model is told of a failure or a timeout
	 * @param duration how long it ran
	 * @param media the images and other media of the result
	 */
	record ToolFinished(String id, String name, @JsonProperty(access = Access.WRITE_ONLY) @Nullable String result,
			@JsonProperty(access = Access.WRITE_ONLY) @Nullable String error, Duration duration,
			@JsonIgnore List<Media> media) implements GeminiEvent {

		/**
		 * Return whether the tool ended with an error.
		 * @return whether there is an {@link #error()}
		 */
		@JsonProperty(access = Access.READ_ONLY)
		public boolean failed() {
			return this.error != null;
		}

	}

	/**
	 * All that built-in tools have found and Gemini has cited so far, as
	 * {@link GeminiResponse} gives it.
	 *
	 * @param sources the pages, places and documents
	 * @param spans the pieces of text that they support
	 * @param queries the searches
	 * @param searchEntryPoint Google's search suggestions as HTML, or an empty string
	 * @param urls what became of each URL
	 * @param codeRuns the code that Gemini ran
	 * @param citations the passages that Gemini recited
	 */
	record Sources(List<GeminiResponse.Source> sources, List<GeminiResponse.Span> spans, List<String> queries,
			String searchEntryPoint, List<GeminiResponse.UrlStatus> urls, List<GeminiResponse.CodeRun> codeRuns,
			List<GeminiResponse.Citation> citations) implements GeminiEvent {

	}

	/**
	 * The typed answer so far. It has not been checked.
	 *
	 * @param value the JSON, with open strings, arrays and objects closed
	 */
	record PartialAnswer(JsonNode value) implements GeminiEvent {

	}

	/**
	 * The model is being asked again. Partial answers before this are void.
	 *
	 * @param reason what was wrong
	 */
	record Correction(@JsonProperty(access = Access.WRITE_ONLY) String reason) implements GeminiEvent {

	}

	/**
	 * The typed answer, checked and bound.
	 *
	 * @param value an instance of the type that was asked for
	 */
	record Answer(Object value) implements GeminiEvent {

	}

	/**
	 * Calls wait for a person's decision, on Spring AI 2.1. No call of their turn has
	 * run. {@code GeminiApprovals} resumes the turn by its id, and
	 * {@code ToolCallingManager.executeToolCalls} from the prompt and the response.
	 *
	 * @param calls the calls that wait
	 * @param prompt the conversation before the calls, with the tools in its options
	 * @param response the model's turn with all its calls
	 */
	record ApprovalNeeded(List<Call> calls, @JsonIgnore Prompt prompt,
			@JsonIgnore ChatResponse response) implements GeminiEvent {

		/**
		 * Return the id for {@code GeminiApprovals.resume}.
		 * @return the id, or {@code null} if a manager that the starter cannot see has
		 * paused the turn
		 */
		@JsonProperty
		public @Nullable String approvalId() {
			return PausedTurns.idIn(this.response);
		}

		/**
		 * A call that waits.
		 *
		 * @param id the key for its {@code ToolCallDecision}
		 * @param name the tool's own name
		 * @param arguments the checked arguments
		 */
		public record Call(String id, String name, JsonNode arguments) {

		}

	}

	/**
	 * The last event of a stream that did not fail.
	 *
	 * @param finishReason the last round's finish reason
	 * @param model the model that answered
	 * @param usage the tokens of the whole loop
	 * @param response the chunks, joined as a chat memory gets them
	 */
	record Finished(String finishReason, String model, @JsonIgnoreProperties("nativeUsage") Usage usage,
			@JsonIgnore ChatResponse response) implements GeminiEvent {

	}

	/**
	 * The last event of a stream from {@code GeminiEvents.forPage} that failed. Its JSON
	 * has no text from Gemini, a tool or an exception.
	 *
	 * @param id the id under which the log has the exception
	 * @param reason the kind of failure
	 * @param toolsRan whether any tool had started, which sending the request again could
	 * repeat
	 * @param cause the exception
	 */
	record Failed(String id, Reason reason, boolean toolsRan, @JsonIgnore Throwable cause) implements GeminiEvent {

		/**
		 * The kinds of failure that call for different words on a page. Later releases
		 * may add some.
		 */
		public enum Reason {

			/**
			 * Gemini blocked the prompt, or withheld the answer.
			 */
			BLOCKED,

			/**
			 * Gemini is busy or cannot be reached, which may pass soon.
			 */
			UNAVAILABLE,

			/**
			 * A daily quota or a spending cap is used up.
			 */
			QUOTA,

			/**
			 * The request reached its budget, or a limit on tool calls or output tokens.
			 */
			LIMIT,

			/**
			 * The model gave no usable answer or call.
			 */
			NO_ANSWER,

			/**
			 * The paused turn has been resumed, has expired or is another conversation's.
			 */
			APPROVAL_GONE,

			/**
			 * A decision names a call that the paused turn does not have. The turn still
			 * waits.
			 */
			UNKNOWN_CALL,

			/**
			 * Anything else, which is for the application's developers to look into.
			 */
			INTERNAL

		}

	}

}
