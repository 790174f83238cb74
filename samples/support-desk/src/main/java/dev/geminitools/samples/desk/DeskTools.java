package dev.geminitools.samples.desk;

import java.math.BigDecimal;
import java.util.Objects;
import java.util.UUID;

import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.Digits;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.content.Media;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.stereotype.Component;
import org.springframework.util.MimeTypeUtils;

/**
 * What the model can do. The customer comes from the tool context, where the model can
 * neither see nor choose it.
 */
@Component
class DeskTools {

	static final String CUSTOMER = "customer";

	private final Shop shop;

	DeskTools(Shop shop) {
		this.shop = shop;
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
	Media deliveryPhoto(String order, ToolContext context) {
		return new Media(MimeTypeUtils.IMAGE_PNG, this.shop.deliveryPhoto(customer(context), order));
	}

	@Tool(description = "Pays money back, once for each order", requiresConfirmation = true)
	String refund(@Pattern(regexp = "[0-9]{4}") String order,
			@Positive @DecimalMax("500") @Digits(integer = 3, fraction = 2) BigDecimal euros,
			@NotBlank @Size(max = 200) String reason, ToolContext context) {
		this.shop.refund(customer(context), order, euros, reason);
		return "Refunded %s euros for order %s.".formatted(euros.toPlainString(), order);
	}

	private static UUID customer(ToolContext context) {
		return (UUID) Objects.requireNonNull(context.getContext().get(CUSTOMER));
	}

}
