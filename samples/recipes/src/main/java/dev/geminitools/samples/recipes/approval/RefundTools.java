package dev.geminitools.samples.recipes.approval;

import java.math.BigDecimal;

import jakarta.validation.constraints.Positive;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class RefundTools {

	private final JdbcClient jdbc;

	RefundTools(JdbcClient jdbc) {
		this.jdbc = jdbc;
	}

	@Tool(description = "Refunds an order", requiresConfirmation = true)
	void refund(long order, @Positive BigDecimal amount) {
		this.jdbc.sql("insert into refund (order_id, amount) values (?, ?)").params(order, amount).update();
	}

}
