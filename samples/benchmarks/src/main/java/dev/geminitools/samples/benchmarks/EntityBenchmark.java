package dev.geminitools.samples.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Map;

import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.Assert;
import tools.jackson.databind.json.JsonMapper;

/**
 * One typed answer through an application's auto-configured {@code ChatClient}. Only the
 * starter checks it against the schema.
 *
 * @since 0.1.0
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class EntityBenchmark {

	private static final Order ORDER = new Order(17, "Ada", List.of(new Line("Kettle", 2), new Line("Cup", 6)));

	@Param({ Contender.STARTER, Contender.SPRING_AI })
	public String client;

	private SinkServer server;

	private ConfigurableApplicationContext context;

	private ChatClient chat;

	@Setup
	public void start() throws IOException {
		JsonMapper json = JsonMapper.shared();
		this.server = new SinkServer(
				Work.reply(json.writeValueAsString(Map.of("text", json.writeValueAsString(ORDER))), true));
		this.context = Applications.of(this.client, this.server.baseUrl());
		this.chat = this.context.getBean(ChatClient.Builder.class).build();
		Assert.state(ORDER.equals(entity()), "The contender does other work");
	}

	@Benchmark
	public @Nullable Order entity() {
		return this.chat.prompt(Work.QUESTION).call().entity(Order.class);
	}

	@TearDown
	public void stop() throws IOException {
		this.context.close();
		this.server.close();
	}

	/**
	 * The answer.
	 *
	 * @param id its number
	 * @param customer who placed it
	 * @param lines what was ordered
	 */
	public record Order(long id, String customer, List<Line> lines) {
	}

	/**
	 * A part of the answer.
	 *
	 * @param product what was ordered
	 * @param quantity how many
	 */
	public record Line(String product, int quantity) {
	}

}
