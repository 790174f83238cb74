package dev.geminitools.samples.desk;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClient.ChatClientRequestSpec;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.model.tool.ToolCallDecision;
import org.springframework.ai.model.tool.ToolCallDecisions;
import org.springframework.ai.session.EventFilter;
import org.springframework.ai.session.SessionEvent;
import org.springframework.ai.session.SessionService;
import org.springframework.ai.session.advisor.SessionMemoryAdvisor;
import org.springframework.ai.session.compaction.CompactionResult;
import org.springframework.stereotype.Service;
import org.springframework.util.StringUtils;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.advisor.GeminiApprovals;
import dev.geminitools.approval.PausedTurn;
import dev.geminitools.error.GeminiPromptBlockedException;
import dev.geminitools.event.GeminiEvent;
import dev.geminitools.event.GeminiEvents;
import dev.geminitools.samples.desk.Conversations.Conversation;
import dev.geminitools.samples.desk.Conversations.Turn;
import dev.geminitools.tool.BuiltinTools;

/**
 * Talks to Gemini: first the reply to the customer, then the ticket for a colleague.
 */
@Service
class Agent {

	private final ChatModel model;

	private final SessionService sessions;

	private final ChatClient replies;

	private final ChatClient tickets;

	Agent(ChatClient.Builder builder, ChatModel model, SessionService sessions) {
		this.model = model;
		this.sessions = sessions;
		this.replies = builder.clone()
			.defaultSystem("""
					You are the support desk of a lamp shop. Answer briefly, in plain text without Markdown. \
					Look an order and its shipment up together. Search the web for questions of law. \
					Call refund when the customer asks for one: the page then asks for approval.""")
			.defaultTools(BuiltinTools.googleSearch())
			.defaultAdvisors(SessionMemoryAdvisor.builder(sessions).build())
			.build();
		this.tickets = builder.clone()
			.defaultSystem(
					"Write the ticket for this support conversation. It is WAITING while a refund has no result.")
			.defaultAdvisors(GeminiAdvisorParams.withoutIncludedTools())
			.build();
	}

	Flux<Object> answer(Turn turn, String question) {
		return replyAndTicket(turn, this.replies.prompt().user(question));
	}

	Optional<PausedTurn> waiting(Conversation conversation) {
		return Optional.ofNullable(conversation.approval()).flatMap((id) -> GeminiApprovals.find(this.model, id));
	}

	Flux<Object> resume(Turn turn, PausedTurn paused, boolean approved) {
		ToolCallDecisions decisions = new ToolCallDecisions(paused.waiting()
			.keySet()
			.stream()
			.map((call) -> approved ? ToolCallDecision.allow(call) : ToolCallDecision.deny(call))
			.toList());
		return replyAndTicket(turn, this.replies.prompt().advisors(GeminiApprovals.resume(paused.id(), decisions)));
	}

	private Flux<Object> replyAndTicket(Turn turn, ChatClientRequestSpec request) {
		request.toolContext(Map.of(DeskTools.TURN, turn))
			.advisors((advisors) -> advisors
				.param(SessionMemoryAdvisor.SESSION_ID_CONTEXT_KEY, turn.conversation().toString())
				.param(SessionMemoryAdvisor.USER_ID_CONTEXT_KEY, turn.visitor().toString()));
		Flux<GeminiEvent> reply = GeminiEvents.forPage(request).doOnNext((event) -> {
			if (event instanceof GeminiEvent.Failed failed && failed.cause() instanceof GeminiPromptBlockedException) {
				forgetBlockedMessages(turn);
			}
		});
		return Flux.concat(reply, ticket(turn)).takeUntil(GeminiEvent.Failed.class::isInstance);
	}

	// The memory stores a question, or a tool's result, before Gemini has seen it. One
	// that Gemini blocks would be sent, and blocked, with every later question.
	private void forgetBlockedMessages(Turn turn) {
		this.sessions.compact(turn.conversation().toString(), (session) -> true, (session) -> {
			List<SessionEvent> events = session.events();
			int kept = events.size();
			while (kept > 0
					&& events.get(kept - 1).getMessageType() == events.get(events.size() - 1).getMessageType()) {
				kept--;
			}
			return new CompactionResult(events.subList(0, kept), events.subList(kept, events.size()), 0);
		});
	}

	// The reply stands whatever becomes of the ticket.
	private Flux<Object> ticket(Turn turn) {
		return Flux.defer(() -> GeminiEvents.forPage(this.tickets.prompt().user(transcript(turn)), Ticket.class))
			.subscribeOn(Schedulers.boundedElastic())
			.filter((event) -> event instanceof GeminiEvent.PartialAnswer || event instanceof GeminiEvent.Correction
					|| event instanceof GeminiEvent.Answer || event instanceof GeminiEvent.Failed)
			.map((event) -> (event instanceof GeminiEvent.Failed)
					? new DeskEvent.Problem("The ticket could not be updated.") : event);
	}

	private String transcript(Turn turn) {
		StringJoiner lines = new StringJoiner("\n");
		for (SessionEvent event : this.sessions.getEvents(turn.conversation().toString(), EventFilter.active())) {
			Message message = event.getMessage();
			if (StringUtils.hasText(message.getText())) {
				lines.add(message.getMessageType() + ": " + message.getText());
			}
			if (message instanceof AssistantMessage reply) {
				reply.getToolCalls().forEach((call) -> lines.add("The desk calls " + call.name() + call.arguments()));
			}
			if (message instanceof ToolResponseMessage tools) {
				tools.getResponses().forEach((result) -> lines.add(result.name() + " gave " + result.responseData()));
			}
		}
		return lines.toString();
	}

}
