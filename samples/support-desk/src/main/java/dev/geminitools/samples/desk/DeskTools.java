package dev.geminitools.samples.desk;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.UUID;

import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.Digits;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.core.io.Resource;
import org.springframework.stereotype.Component;

import dev.geminitools.error.ModelFeedbackException;
import dev.geminitools.samples.desk.Conversations.Turn;

/**
 * What the model can do. The customer comes from the tool context, where the model can
 * neither see nor choose it.
 */
@Component
class DeskTools {

	static final String TURN = "turn";

	private final Shop shop;

	private final Conversations conversations;

	DeskTools(Shop shop, Conversations conversations) {
		this.shop = shop;
		this.conversations = conversations;
	}

	@Tool(description = "What an order holds, what it cost and what has been refunded")
	Shop.Order lookupOrder(String order, ToolContext context) {
		return this.shop.order(customer(context), order);
	}

	@Tool(description = "Where an order's parcel is")
	Shop.Shipment lookupShipment(String order, ToolContext context) {
		return this.shop.shipment(customer(context), order);
	}

	@Tool(description = "The courier's photo of a delivered parcel")
	Resource deliveryPhoto(String order, ToolContext context) {
		return this.shop.deliveryPhoto(customer(context), order);
	}

	@Tool(description = "Pays money back, once for each order", requiresConfirmation = true)
	String refund(@Pattern(regexp = "[0-9]{4}") String order,
			@Positive @DecimalMax("500") @Digits(integer = 3, fraction = 2) BigDecimal euros,
			@NotBlank @Size(max = 200) String reason, ToolContext context) {
		// A stop takes a moment to cancel the turn, and no money may leave meanwhile.
		if (!this.conversations.unlessStopped(turn(context),
				() -> this.shop.refund(customer(context), order, euros, reason))) {
			throw new ModelFeedbackException("Not run. The customer stopped the refund.");
		}
		return "Refunded €%s for order %s.".formatted(euros.setScale(2, RoundingMode.UNNECESSARY), order);
	}

	private static UUID customer(ToolContext context) {
		return turn(context).visitor();
	}

	private static Turn turn(ToolContext context) {
		return (Turn) Objects.requireNonNull(context.getContext().get(TURN));
	}

}
