package dev.geminitools.samples.recipes.orders;

import java.util.List;
import java.util.Objects;

import jakarta.validation.constraints.Min;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageRequest;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

import dev.geminitools.error.ModelFeedbackException;

@Component
class OrderTools {

	private final Orders orders;

	OrderTools(Orders orders) {
		this.orders = orders;
	}

	@Tool(description = "Lists the customer's orders, newest first. The first page is 0")
	@Transactional(readOnly = true)
	Page<Summary> myOrders(@Min(0) int page) {
		return this.orders.findByCustomerOrderByIdDesc(customer(), PageRequest.of(page, 20))
			.map((order) -> new Summary(order.id, List.copyOf(order.items), order.cancelled));
	}

	@Tool(description = "Cancels one of the customer's orders")
	@PreAuthorize("hasRole('BUYER')")
	@Transactional
	void cancelOrder(long id) {
		PurchaseOrder order = this.orders.findByIdAndCustomer(id, customer())
			.orElseThrow(() -> new ModelFeedbackException("The customer has no order " + id));
		order.cancelled = true;
	}

	private static String customer() {
		return Objects.requireNonNull(SecurityContextHolder.getContext().getAuthentication()).getName();
	}

	record Summary(long id, List<String> items, boolean cancelled) {
	}

}
