package dev.geminitools.samples.desk;

import java.math.BigDecimal;
import java.util.UUID;

import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.util.Assert;

import dev.geminitools.error.ModelFeedbackException;

/**
 * Stands in for your own systems. Every customer has bought one lamp.
 */
@Service
class Shop {

	private static final BigDecimal PRICE = new BigDecimal("89.00");

	private final JdbcClient jdbc;

	Shop(JdbcClient jdbc) {
		this.jdbc = jdbc;
	}

	Order order(UUID customer, String number) {
		requireOrder(number);
		BigDecimal refunded = this.jdbc
			.sql("SELECT COALESCE(SUM(euros), 0) FROM shop_refund WHERE customer = ? AND order_number = ?")
			.params(customer, number)
			.query(BigDecimal.class)
			.single();
		return new Order("Desk lamp, brass", PRICE, refunded);
	}

	Shipment shipment(UUID customer, String number) {
		requireOrder(number);
		return new Shipment("Delivered on Tuesday", "Front door");
	}

	Resource deliveryPhoto(UUID customer, String number) {
		requireOrder(number);
		// A pooled thread's own class loader can be that of a Tomcat that has stopped.
		return new ClassPathResource("delivery.png", Shop.class.getClassLoader());
	}

	void refund(UUID customer, String number, BigDecimal euros, String reason) {
		requireOrder(number);
		Assert.isTrue(euros.compareTo(PRICE) <= 0, () -> "Order %s cost only €%s.".formatted(number, PRICE));
		try {
			this.jdbc.sql("INSERT INTO shop_refund (customer, order_number, euros, reason) VALUES (?, ?, ?, ?)")
				.params(customer, number, euros, reason)
				.update();
		}
		catch (DuplicateKeyException ex) {
			// The model may ask again, as when a stop hid the outcome from it.
			throw new ModelFeedbackException("Order %s has already been refunded.".formatted(number), ex);
		}
	}

	private static void requireOrder(String number) {
		Assert.isTrue("1042".equals(number), () -> "This customer has no order %s.".formatted(number));
	}

	record Order(String item, BigDecimal euros, BigDecimal refundedEuros) {

	}

	record Shipment(String status, String leftAt) {

	}

}
