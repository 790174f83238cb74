package dev.geminitools.samples.recipes.orders;

import java.util.List;
import java.util.Map;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

import dev.geminitools.samples.recipes.AbstractRecipeTests;
import dev.geminitools.test.Reply;

import static org.assertj.core.api.Assertions.assertThat;

class OrderToolsTests extends AbstractRecipeTests {

	@BeforeEach
	void placeOrders() {
		this.jdbc.sql("""
				delete from purchase_order_items;
				delete from purchase_order;
				insert into purchase_order (id, customer, cancelled) values (1, 'ada', false), (2, 'bob', false);
				insert into purchase_order_items (purchase_order_id, items) values (1, 'Kettle'), (2, 'Lamp')""")
			.update();
	}

	@Test
	void customerSeesOnlyTheirOwnOrders() {
		assertThat(call("ada", "myOrders", "{\"page\":0}").toString())
			.contains("\"content\":[{\"id\":1,\"items\":[\"Kettle\"],\"cancelled\":false}]", "\"totalElements\":1");
		assertThat(call("bob", "myOrders", "{\"page\":0}").toString()).contains("Lamp").doesNotContain("Kettle");
	}

	@Test
	void buyerCancelsTheirOwnOrderAndNoOther() {
		assertThat(call("ada", "cancelOrder", "{\"id\":2}").get("error").asString())
			.isEqualTo("The customer has no order 2");
		call("ada", "cancelOrder", "{\"id\":1}");
		assertThat(cancelled()).containsExactly(1L);
	}

	@Test
	void userWithoutTheRoleCancelsNothing() {
		assertThat(call("bob", "cancelOrder", "{\"id\":2}").get("error").asString()).isEqualTo("Access Denied");
		assertThat(cancelled()).isEmpty();
	}

	@Test
	void negativePageIsCorrectedBeforeTheToolRuns() {
		this.gemini.enqueue(Reply.call("myOrders", "{\"page\":-1}"));
		call("ada", "myOrders", "{\"page\":0}");
		assertThat(this.gemini.lastRequest()).toolsThatRan().containsExactly("myOrders");
	}

	private JsonNode call(String user, String tool, String arguments) {
		this.gemini.enqueue(Reply.call(tool, arguments), Reply.text("Done."));
		assertThat(kinds(events(user, "/orders/questions", Map.of("text", "Help")))).endsWith("Finished");
		return toolResults().get(toolResults().size() - 1);
	}

	private List<Long> cancelled() {
		return this.jdbc.sql("select id from purchase_order where cancelled").query(Long.class).list();
	}

}
