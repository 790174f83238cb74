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

/**
 * Two requests with 20 tools, and a tool between them. Only the starter checks the
 * arguments.
 *
 * @since 0.1.0
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class ToolRoundBenchmark {

	@Param({ Contender.STARTER, Contender.SPRING_AI, Contender.LANGCHAIN4J, Contender.BARE_POST })
	public String client;

	private SinkServer server;

	private Contender contender;

	@Setup
	public void start() throws IOException {
		this.server = new SinkServer(Work.CALL_REPLY, Work.TEXT_REPLY);
		this.contender = Contender.of(this.client, this.server, 20);
		String answer = toolRound();
		List<byte[]> bodies = this.server.capture(this.contender::toolRound);
		Assert.state(new String(bodies.get(1), StandardCharsets.UTF_8).contains("functionResponse")
				&& answer.contains(Work.ANSWER), "The contender does other work");
	}

	@Benchmark
	public String toolRound() {
		return this.contender.toolRound();
	}

	@TearDown
	public void stop() throws IOException {
		this.contender.close();
		this.server.close();
	}

}
