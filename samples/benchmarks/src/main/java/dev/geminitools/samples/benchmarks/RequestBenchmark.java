package dev.geminitools.samples.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/**
 * One request and its reply, through each chat model.
 *
 * @since 0.1.0
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class RequestBenchmark {

	// Tools x messages. JMH orders parameters by name, so the clients of one amount run
	// side by side.
	@Param({ "0x1", "20x1", "50x1", "169x1", "500x1", "20x101", "20x1001" })
	public String amount;

	@Param({ Contender.STARTER, Contender.SPRING_AI, Contender.LANGCHAIN4J, Contender.BARE_POST })
	public String client;

	private SinkServer server;

	private Contender contender;

	@Setup
	public void start() throws IOException {
		List<Integer> size = Work.sizeOf(this.amount);
		this.server = new SinkServer(Work.TEXT_REPLY);
		this.contender = Contender.of(this.client, this.server, size.get(0));
		this.contender.growHistoryTo(size.get(1));
		String answer = request();
		String body = new String(this.server.capture(this.contender::call).get(0), StandardCharsets.UTF_8);
		Assert.state(StringUtils.countOccurrencesOf(body, "The last day") == size.get(0)
				&& StringUtils.countOccurrencesOf(body, "\"role\"") == size.get(1) && answer.contains(Work.ANSWER),
				"The contender does other work");
	}

	@Benchmark
	public String request() {
		return this.contender.call();
	}

	@TearDown
	public void stop() throws IOException {
		this.contender.close();
		this.server.close();
	}

}
