package dev.geminitools.samples.benchmarks;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * The time from writing a stream's first chunk to its delivery. For a client that holds
 * chunks back, another follows every 20 ms.
 *
 * @since 0.1.0
 */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init")
public class ChunkBenchmark {

	private static final String CHUNK = "data: " + Work.reply("{\"text\":\"Two of them \"}", false) + "\n\n";

	private static final long GAP_MILLIS = 20;

	@Param({ Contender.STARTER, Contender.SPRING_AI, Contender.LANGCHAIN4J, Contender.BARE_POST })
	public String client;

	private SinkServer server;

	private Contender contender;

	private CountDownLatch delivered;

	private CompletableFuture<?> end;

	private OutputStream stream;

	@Setup
	public void start() throws IOException {
		this.server = new SinkServer();
		this.contender = Contender.of(this.client, this.server, 0);
	}

	@Setup(Level.Invocation)
	public void open() throws InterruptedException {
		CountDownLatch delivered = new CountDownLatch(1);
		this.delivered = delivered;
		this.end = this.contender.stream((chunk) -> delivered.countDown());
		this.stream = this.server.nextStream();
		// Lets the client finish with the headers, which are not part of a chunk's delay.
		Thread.sleep(1);
	}

	@Benchmark
	public void chunk() throws IOException, InterruptedException {
		do {
			SinkServer.writeChunk(this.stream, CHUNK);
		}
		while (!this.delivered.await(GAP_MILLIS, TimeUnit.MILLISECONDS));
	}

	@TearDown(Level.Invocation)
	public void finish() throws IOException {
		SinkServer.writeChunk(this.stream, "data: " + Work.TEXT_REPLY + "\n\n");
		SinkServer.writeChunk(this.stream, "");
		this.end.join();
	}

	@TearDown
	public void stop() throws IOException {
		this.contender.close();
		this.server.close();
	}

}
