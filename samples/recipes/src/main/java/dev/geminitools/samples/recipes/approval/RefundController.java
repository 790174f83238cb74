package dev.geminitools.samples.recipes.approval;

import java.security.Principal;
import java.util.Set;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.model.tool.ToolCallDecision;
import org.springframework.ai.model.tool.ToolCallDecisions;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;

import dev.geminitools.advisor.GeminiApprovals;
import dev.geminitools.event.GeminiEvent;
import dev.geminitools.event.GeminiEvents;

@RestController
class RefundController {

	private final ChatClient chat;

	RefundController(ChatClient.Builder builder, RefundTools tools) {
		this.chat = builder.defaultTools(tools).build();
	}

	@PostMapping(path = "/refunds", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
	Flux<GeminiEvent> ask(@Valid @RequestBody Question question, Principal user) {
		return GeminiEvents.forPage(requestOf(user).user(question.text()));
	}

	@PostMapping(path = "/refunds/decisions", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
	Flux<GeminiEvent> decide(@Valid @RequestBody Decision decision, Principal user) {
		ToolCallDecisions allowed = new ToolCallDecisions(
				decision.allow().stream().map(ToolCallDecision::allow).toList());
		return GeminiEvents.forPage(requestOf(user).advisors(GeminiApprovals.resume(decision.approvalId(), allowed)));
	}

	@SuppressWarnings("removal")
	private ChatClient.ChatClientRequestSpec requestOf(Principal user) {
		return this.chat.prompt().advisors((spec) -> spec.param(ChatMemory.CONVERSATION_ID, user.getName()));
	}

	record Question(@NotBlank String text) {
	}

	record Decision(@NotBlank String approvalId, @NotNull Set<@NotBlank String> allow) {
	}

}
