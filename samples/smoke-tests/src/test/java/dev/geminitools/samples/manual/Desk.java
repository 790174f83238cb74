package dev.geminitools.samples.manual;

import java.math.BigDecimal;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Positive;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.stereotype.Service;

@Service
class Desk {

	private final ChatClient chat;

	Desk(ChatClient.Builder builder) {
		this.chat = builder.build();
	}

	Ticket handle(String complaint) {
		return this.chat.prompt(complaint).tools(this).call().entity(Ticket.class);
	}

	@Tool(description = "Refunds an order")
	String refund(int order, @Positive BigDecimal amount) {
		return "Refunded " + amount;
	}

	record Ticket(String summary, @Max(5) Integer priority) {
	}

}
