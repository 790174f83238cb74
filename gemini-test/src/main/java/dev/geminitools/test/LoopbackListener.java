package dev.geminitools.test;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.channels.AsynchronousChannelGroup;
import java.nio.channels.AsynchronousServerSocketChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.CompletionHandler;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Accepts connections on 127.0.0.1 and gives each request a thread while it is answered.
 * The JDK's own server cannot tell that a client has gone until it writes.
 */
final class LoopbackListener {

	private static final int BACKLOG = 4096;

	private final Set<Connection> connections = ConcurrentHashMap.newKeySet();

	private final Handler handler;

	private final Map<String, String> reroutes;

	private final ExecutorService workers;

	private final AsynchronousChannelGroup group;

	private final AsynchronousServerSocketChannel socket;

	private final int port;

	LoopbackListener(Handler handler, Map<String, String> reroutes) throws IOException {
		CustomizableThreadFactory threads = new CustomizableThreadFactory("mock-gemini-listener-");
		threads.setDaemon(true);
		this.handler = handler;
		this.reroutes = reroutes;
		this.workers = new ThreadPoolExecutor(0, Integer.MAX_VALUE, 500, TimeUnit.MILLISECONDS,
				new SynchronousQueue<>(), threads);
		this.group = AsynchronousChannelGroup.withFixedThreadPool(1, threads);
		this.socket = AsynchronousServerSocketChannel.open(this.group)
			.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] { 127, 0, 0, 1 }), 0), BACKLOG);
		this.port = ((InetSocketAddress) this.socket.getLocalAddress()).getPort();
		threads.setThreadNamePrefix("mock-gemini-" + this.port + "-");
		accept();
	}

	int port() {
		return this.port;
	}

	Set<Connection> connections() {
		return this.connections;
	}

	void close() throws IOException {
		this.group.shutdownNow();
		this.connections.forEach(Connection::close);
		this.workers.shutdown();
	}

	private void accept() {
		this.socket.accept(this, new CompletionHandler<>() {

			@Override
			public void completed(AsynchronousSocketChannel channel, LoopbackListener listener) {
				open(channel);
				accept();
			}

			@Override
			public void failed(Throwable ex, LoopbackListener listener) {
				if (listener.socket.isOpen() && !listener.group.isShutdown()) {
					accept();
				}
			}

		});
	}

	private void open(AsynchronousSocketChannel channel) {
		Connection connection = new Connection(channel, this.connections::remove);
		this.connections.add(connection);
		try {
			channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
			serveOn(connection.watch(), connection);
		}
		catch (IOException ex) {
			connection.close();
		}
	}

	@SuppressWarnings("FutureReturnValueIgnored") // serve deals with its own failures
	private void serveOn(CompletableFuture<Boolean> arrival, Connection connection) {
		arrival.thenRunAsync(() -> serve(connection), this.workers);
	}

	private void serve(Connection connection) {
		boolean reusable = false;
		try {
			RecordedRequest request = connection.readRequest(this.reroutes);
			CompletableFuture<Boolean> nextRequest = connection.watch();
			this.handler.answer(request, connection);
			reusable = !"close".equalsIgnoreCase(request.header("Connection"));
			if (reusable) {
				serveOn(nextRequest, connection);
			}
		}
		catch (IOException ex) {
			// The client went away, as any client may.
		}
		finally {
			if (!reusable) {
				connection.close();
			}
		}
	}

	interface Handler {

		void answer(RecordedRequest request, Connection connection) throws IOException;

	}

}
