package dev.geminitools.samples.desk;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Supplier;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.ChatClient.ChatClientRequestSpec;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.model.tool.ToolCallDecision;
import org.springframework.ai.model.tool.ToolCallDecisions;
import org.springframework.ai.session.SessionService;
import org.springframework.ai.session.advisor.SessionMemoryAdvisor;
import org.springframework.stereotype.Service;
import org.springframework.util.StringUtils;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;

import dev.geminitools.advisor.GeminiAdvisorParams;
import dev.geminitools.advisor.GeminiApprovals;
import dev.geminitools.event.GeminiEvent;
import dev.geminitools.event.GeminiEvents;
import dev.geminitools.samples.desk.Conversations.Turn;
import dev.geminitools.tool.BuiltinTools;

/**
 * Talks to Gemini: first the reply to the customer, then the ticket for a colleague.
 */
@Service
class Agent {

	private final SessionService sessions;

	private final ChatClient replies;

	private final ChatClient tickets;

	Agent(ChatClient.Builder builder, SessionService sessions) {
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

	Flux<GeminiEvent> answer(Turn turn, String question) {
		return replyAndTicket(turn, () -> this.replies.prompt().user(question));
	}

	Flux<GeminiEvent> resume(Turn turn, boolean approved) {
		return replyAndTicket(turn, () -> {
			List<Message> history = history(turn);
			AssistantMessage paused = (AssistantMessage) history.get(history.size() - 1);
			List<ToolCallDecision> decisions = ToolCallDecisions.toolCallKeys(paused)
				.stream()
				.map((call) -> approved ? ToolCallDecision.allow(call) : ToolCallDecision.deny(call))
				.toList();
			return this.replies.prompt()
				.messages(paused)
				.advisors(GeminiApprovals.resume(new ToolCallDecisions(decisions)));
		});
	}

	private Flux<GeminiEvent> replyAndTicket(Turn turn, Supplier<ChatClientRequestSpec> request) {
		Flux<GeminiEvent> reply = Flux.defer(() -> GeminiEvents.stream(request.get()
			.toolContext(Map.of(DeskTools.CUSTOMER, turn.visitor()))
			.advisors((advisors) -> advisors
				.param(SessionMemoryAdvisor.SESSION_ID_CONTEXT_KEY, turn.conversation().toString())
				.param(SessionMemoryAdvisor.USER_ID_CONTEXT_KEY, turn.visitor().toString()))));
		Flux<GeminiEvent> ticket = Flux
			.defer(() -> GeminiEvents.stream(this.tickets.prompt().user(transcript(turn)), Ticket.class))
			.subscribeOn(Schedulers.boundedElastic())
			.filter((event) -> event instanceof GeminiEvent.PartialAnswer || event instanceof GeminiEvent.Correction
					|| event instanceof GeminiEvent.Answer);
		return reply.concatWith(ticket);
	}

	private String transcript(Turn turn) {
		StringJoiner lines = new StringJoiner("\n");
		for (Message message : history(turn)) {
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

	private List<Message> history(Turn turn) {
		return this.sessions.getMessages(turn.conversation().toString());
	}

}
